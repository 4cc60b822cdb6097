// Running totals in three steps: within each block, of the blocks' totals, and adding those back.
#include <numeric>

#include "course.h"

// The two halves of the shared array take turns as the source and the target.
__global__ void scan_blocks(int* values, int* totals, int n) {
  extern __shared__ int halves[];
  int *from = halves, *to = halves + blockDim.x;
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  from[t] = i < n ? values[i] : 0;
  for (int distance = 1; distance < blockDim.x; distance *= 2) {
    __syncthreads();
    to[t] = from[t] + (t >= distance ? from[t - distance] : 0);
    int* const filled = to;
    to = from;
    from = filled;
  }
  if (i < n) values[i] = from[t];
  if (totals != nullptr && t == blockDim.x - 1) totals[blockIdx.x] = from[t];
}

__global__ void add_earlier_blocks(int* values, const int* totals, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x > 0 && i < n) values[i] += totals[blockIdx.x - 1];
}

int main() {
  const int n = 2000, block = 128, blocks = blocks_for(n, block);
  auto values = random_values<int>(n, 100);
  DeviceArray<int> device_values(values), totals(blocks);
  scan_blocks<<<blocks, block, 2 * block * sizeof(int)>>>(device_values, totals, n);
  scan_blocks<<<1, blocks, 2 * blocks * sizeof(int)>>>(totals, nullptr, blocks);
  add_earlier_blocks<<<blocks, block>>>(device_values, totals, n);

  std::partial_sum(values.begin(), values.end(), values.begin());
  verify("scan", device_values.values(), values);
}
