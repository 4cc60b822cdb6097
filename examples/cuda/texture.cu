// Doubles a picture's size. The texture unit blends the four nearest texels and minds the edges.
#include <algorithm>

#include "course.h"

constexpr int kWidth = 24, kHeight = 16;

__global__ void enlarge(cudaTextureObject_t picture, float* result) {
  const int x = threadIdx.x, y = blockIdx.x;
  result[y * blockDim.x + x] = tex2D<float>(picture, (x + 0.5f) / 2, (y + 0.5f) / 2);
}

int main() {
  const auto texels = random_values<float>(kWidth * kHeight, 1);
  const size_t row_bytes = kWidth * sizeof(float);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CHECK(cudaMallocArray(&array, &format, kWidth, kHeight));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row_bytes, row_bytes, kHeight,
                            cudaMemcpyHostToDevice));
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t picture;
  CHECK(cudaCreateTextureObject(&picture, &resource, &sampling, nullptr));
  DeviceArray<float> result(4 * texels.size());
  enlarge<<<2 * kHeight, 2 * kWidth>>>(picture, result);

  // Along each axis, a pixel is three parts its own texel and one part the neighbour on its side.
  const auto texel = [&](int x, int y) {
    return texels[std::clamp(y, 0, kHeight - 1) * kWidth + std::clamp(x, 0, kWidth - 1)];
  };
  std::vector<float> expected;
  for (int y = 0; y < 2 * kHeight; ++y) {
    for (int x = 0; x < 2 * kWidth; ++x) {
      const int u = x / 2, v = y / 2, u2 = u + (x % 2 ? 1 : -1), v2 = v + (y % 2 ? 1 : -1);
      expected.push_back((9 * texel(u, v) + 3 * texel(u2, v) + 3 * texel(u, v2) + texel(u2, v2)) /
                         16);
    }
  }
  verify("texture", result.values(), expected, 1e-4);
  CHECK(cudaDestroyTextureObject(picture));
  CHECK(cudaFreeArray(array));
}
