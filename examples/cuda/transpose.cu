// A tile turns in shared memory, so that both the loads and the stores run along rows. With a
// column of padding, the tile's columns lie in different banks.
#include "course.h"

constexpr int kTile = 32, kRowsAtOnce = 8, kWidth = 96, kHeight = 64;

template <int kPadding>
__global__ void transpose(const float* from, size_t pitch, float* to) {
  __shared__ float tile[kTile][kTile + kPadding];
  const int left = blockIdx.x * kTile, top = blockIdx.y * kTile, x = threadIdx.x;
  for (int y = threadIdx.y; y < kTile; y += kRowsAtOnce) {
    const auto* row = (const float*)((const char*)from + (top + y) * pitch);
    tile[y][x] = row[left + x];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < kTile; y += kRowsAtOnce) {
    to[(left + y) * kHeight + top + x] = tile[x][y];
  }
}

int main() {
  const auto matrix = random_values<float>(kWidth * kHeight, 1);
  const size_t row_bytes = kWidth * sizeof(float);
  float* rows;
  size_t pitch;
  CHECK(cudaMallocPitch(&rows, &pitch, row_bytes, kHeight));
  CHECK(cudaMemcpy2D(rows, pitch, matrix.data(), row_bytes, row_bytes, kHeight,
                     cudaMemcpyHostToDevice));
  DeviceArray<float> plain(matrix.size()), padded(matrix.size());
  const dim3 grid(kWidth / kTile, kHeight / kTile), block(kTile, kRowsAtOnce);
  transpose<0><<<grid, block>>>(rows, pitch, plain);
  transpose<1><<<grid, block>>>(rows, pitch, padded);

  std::vector<float> expected(matrix.size());
  for (int i = 0; i < kWidth * kHeight; ++i)
    expected[i % kWidth * kHeight + i / kWidth] = matrix[i];
  verify("transpose", plain.values(), expected);
  verify("padded transpose", padded.values(), expected);
  CHECK(cudaFree(rows));
}
