// Four ways to add up an array, each faster than the last. `gyre profile` shows why.
#include <numeric>

#include "course.h"

constexpr int kBlock = 256;

// The threads that work lie apart, so every warp diverges.
__global__ void interleaved(const int* values, int* total) {
  __shared__ int sums[kBlock];
  const int t = threadIdx.x;
  sums[t] = values[blockIdx.x * kBlock + t];
  for (int stride = 1; stride < kBlock; stride *= 2) {
    __syncthreads();
    if (t % (2 * stride) == 0) sums[t] += sums[t + stride];
  }
  if (t == 0) atomicAdd(total, sums[0]);
}

// They are neighbours, but their words meet in the same banks.
__global__ void strided(const int* values, int* total) {
  __shared__ int sums[kBlock];
  sums[threadIdx.x] = values[blockIdx.x * kBlock + threadIdx.x];
  for (int stride = 1; stride < kBlock; stride *= 2) {
    __syncthreads();
    const int i = 2 * stride * threadIdx.x;
    if (i < kBlock) sums[i] += sums[i + stride];
  }
  if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}

// Their words are neighbours too.
__global__ void sequential(const int* values, int* total) {
  __shared__ int sums[kBlock];
  const int t = threadIdx.x;
  sums[t] = values[blockIdx.x * kBlock + t];
  for (int stride = kBlock / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (t < stride) sums[t] += sums[t + stride];
  }
  if (t == 0) atomicAdd(total, sums[0]);
}

// A warp needs no memory and no barrier.
__global__ void shuffled(const int* values, int* total) {
  int sum = values[blockIdx.x * kBlock + threadIdx.x];
  for (int stride = warpSize / 2; stride > 0; stride /= 2)
    sum += __shfl_down_sync(~0U, sum, stride);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}

int main() {
  const int blocks = 8;
  const auto values = random_values<int>(blocks * kBlock, 1000);
  const DeviceArray<int> device_values(values);
  const auto run = [&](const char* name, void (*kernel)(const int*, int*)) {
    DeviceArray<int> total(1);
    kernel<<<blocks, kBlock>>>(device_values, total);
    verify(name, total.values(), {std::accumulate(values.begin(), values.end(), 0)});
  };
  run("interleaved", interleaved);
  run("strided", strided);
  run("sequential", sequential);
  run("shuffled", shuffled);
}
