// Each block counts in shared memory, and adds to the global counts only once.
#include "course.h"

constexpr int kBins = 256;

__global__ void count(const unsigned char* bytes, int n, unsigned* bins) {
  __shared__ unsigned own[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) own[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&own[bytes[i]], 1);
  }
  __syncthreads();
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) atomicAdd(&bins[bin], own[bin]);
}

int main() {
  const int n = 10000;
  const auto bytes = random_values<unsigned char>(n, kBins);
  DeviceArray<unsigned char> device_bytes(bytes);
  DeviceArray<unsigned> bins(kBins);
  count<<<4, 128>>>(device_bytes, n, bins);

  std::vector<unsigned> expected(kBins);
  for (const unsigned char byte : bytes) ++expected[byte];
  verify("histogram", bins.values(), expected);
}
