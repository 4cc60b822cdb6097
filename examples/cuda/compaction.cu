// Keeps the elements that pass a test. A warp votes, and one atomic finds room for all its lanes.
#include <algorithm>

#include "course.h"

__device__ int kept;

template <class Test>
__global__ void keep_if(const int* values, int n, int* results, Test test) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % warpSize;
  const bool keeps = i < n && test(values[i]);
  const unsigned keepers = __ballot_sync(~0U, keeps);
  int start = 0;
  if (lane == 0) start = atomicAdd(&kept, __popc(keepers));
  start = __shfl_sync(~0U, start, 0);
  if (keeps) results[start + __popc(keepers & ((1U << lane) - 1))] = values[i];
}

int main() {
  const int n = 3000, block = 256, divisor = 3;
  const auto values = random_values<int>(n, 100000);
  DeviceArray<int> device_values(values), results(n);
  const auto divisible = [=] __host__ __device__(int value) { return value % divisor == 0; };
  keep_if<<<blocks_for(n, block), block>>>(device_values, n, results, divisible);

  int count;
  CHECK(cudaMemcpyFromSymbol(&count, kept, sizeof count));
  std::vector<int> found = results.values(), expected;
  found.resize(count);
  std::copy_if(values.begin(), values.end(), std::back_inserter(expected), divisible);
  std::sort(found.begin(), found.end());  // Warps find room in any order.
  std::sort(expected.begin(), expected.end());
  verify("count", std::vector<size_t>{found.size()}, {expected.size()});
  verify("compaction", found, expected);
}
