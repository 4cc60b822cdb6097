// The filter is in constant memory, and each block keeps its tile and a halo in shared memory.
#include "course.h"

constexpr int kRadius = 2, kTaps = 2 * kRadius + 1, kTile = 16, kWidth = 40, kHeight = 24;

__constant__ float filter[kTaps][kTaps];

__host__ __device__ float pixel_or_zero(const float* image, int x, int y) {
  return x >= 0 && x < kWidth && y >= 0 && y < kHeight ? image[y * kWidth + x] : 0;
}

__global__ void convolve(const float* image, float* result) {
  constexpr int kSide = kTile + 2 * kRadius;
  __shared__ float tile[kSide][kSide];
  const int left = blockIdx.x * kTile, top = blockIdx.y * kTile;
  for (int y = threadIdx.y; y < kSide; y += kTile) {
    for (int x = threadIdx.x; x < kSide; x += kTile) {
      tile[y][x] = pixel_or_zero(image, left + x - kRadius, top + y - kRadius);
    }
  }
  __syncthreads();
  float sum = 0;
  for (int y = 0; y < kTaps; ++y) {
    for (int x = 0; x < kTaps; ++x) sum += filter[y][x] * tile[threadIdx.y + y][threadIdx.x + x];
  }
  const int x = left + threadIdx.x, y = top + threadIdx.y;
  if (x < kWidth && y < kHeight) result[y * kWidth + x] = sum;
}

int main() {
  const auto image = random_values<float>(kWidth * kHeight, 1);
  const auto weights = random_values<float>(kTaps * kTaps, 1);
  CHECK(cudaMemcpyToSymbol(filter, weights.data(), sizeof filter));
  DeviceArray<float> device_image(image), result(image.size());
  const dim3 grid(blocks_for(kWidth, kTile), blocks_for(kHeight, kTile));
  convolve<<<grid, dim3(kTile, kTile)>>>(device_image, result);

  std::vector<float> expected(image.size());
  for (int i = 0; i < kWidth * kHeight; ++i) {
    for (int tap = 0; tap < kTaps * kTaps; ++tap) {
      expected[i] += weights[tap] * pixel_or_zero(image.data(), i % kWidth + tap % kTaps - kRadius,
                                                  i / kWidth + tap / kTaps - kRadius);
    }
  }
  verify("convolution", result.values(), expected, 1e-5);
}
