// The runtime, and above all its errors. The codes are those that CUDA's manual gives.
#include <cstring>
#include <thread>

#include "expect.h"

__device__ int counter = 5;
static __constant__ float table[4];

__global__ void store(int* pointer) { *pointer = 1; }
__global__ void insist(int value) { assert(value == 42); }
__global__ void read_twice(int* alias, float* out) {
  const int before = counter;
  *alias += 1;
  *out = before * 100 + counter + table[2];
}

TEST(a_launch_that_does_not_fit_fails_once) {
  int* word = managed<int>();
  const auto error_of = [&](dim3 grid, dim3 block, size_t shared_bytes = 0) {
    store<<<grid, block, shared_bytes>>>(word);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    const cudaError_t error = cudaPeekAtLastError();
    EXPECT(cudaGetLastError() == error && cudaGetLastError() == cudaSuccess);
    return error;
  };
  EXPECT(error_of(1, 1025) == 9 && error_of(1, {32, 33}) == 9 && error_of(1, {1, 1, 65}) == 9);
  EXPECT(error_of(0, 1) == 9 && error_of({1, 65536}, 1) == 9 && error_of(1, 1, 49153) == 1);
  EXPECT(*word == 0);
  EXPECT(error_of(1, 1024, 49152) == 0 && *word == 1);
}

TEST(bad_arguments_are_refused) {
  char here[64] = {}, *there;
  EXPECT(cudaMalloc(&there, size_t(1) << 40) == 2 && there == nullptr);
  EXPECT(cudaMalloc(&there, 32) == 0);
  EXPECT(cudaMemcpy(there, here, 33, cudaMemcpyHostToDevice) == 1);
  EXPECT(cudaMemcpy(here, there, 32, cudaMemcpyHostToDevice) == 1);
  EXPECT(cudaMemcpy(here, there, 32, cudaMemcpyKind(9)) == 21);
  EXPECT(cudaMemcpy2D(there, 4, here, 8, 8, 2, cudaMemcpyDefault) == 12);
  EXPECT(cudaMemset(here, 0, 4) == 1);
  EXPECT(cudaFree(there + 4) == 1 && cudaFreeHost(there) == 1 && cudaFree(nullptr) == 0);
  EXPECT(cudaFree(there) == 0 && cudaFree(there) == 1);
  EXPECT(cudaMemcpyToSymbol(here, here, 4) == 13 && cudaMemcpyToSymbol(table, here, 8, 12) == 1);
  EXPECT(cudaSetDevice(1) == 101);
  // Each thread has its own last error.
  std::thread([] { EXPECT(cudaGetLastError() == 0); }).join();
  EXPECT(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice") == 0);
}

TEST(handles_are_checked_and_events_tell_time) {
  cudaStream_t stream;
  cudaEvent_t start, end;
  float time = 0;
  EXPECT(cudaStreamCreate(&stream) == 0 && cudaEventCreate(&start) == 0 &&
         cudaEventCreate(&end) == 0);
  EXPECT(cudaEventRecord(start, stream) == 0 && cudaEventElapsedTime(&time, start, end) == 400);
  int* word = managed<int>();
  store<<<1, 1, 0, stream>>>(word);
  EXPECT(cudaLaunchHostFunc(stream, [](void* data) { *static_cast<int*>(data) *= 7; }, word) == 0);
  EXPECT(cudaEventRecord(end, stream) == 0 && cudaStreamSynchronize(stream) == 0 && *word == 7);
  EXPECT(cudaEventElapsedTime(&time, start, end) == 0 && time > 0);
  EXPECT(cudaStreamDestroy(stream) == 0 && cudaStreamSynchronize(stream) == 400);
  cudaGetLastError();
}

TEST(variables_are_shared_with_the_host) {
  const float half = 0.5f;
  int *alias, value = 0;
  float* out = managed<float>();
  EXPECT(cudaMemcpyToSymbol(table, &half, sizeof half, 2 * sizeof half) == 0);
  EXPECT(cudaGetSymbolAddress((void**)&alias, counter) == 0);
  read_twice<<<1, 1>>>(alias, out);
  EXPECT(cudaMemcpyFromSymbol(&value, counter, sizeof value) == 0 && value == 6 && *out == 506.5f);
  EXPECT(cudaDeviceReset() == 0);
  EXPECT(cudaMemcpyFromSymbol(&value, counter, sizeof value) == 0 && value == 5);
}

TEST(the_device_is_what_courses_assume) {
  cudaDeviceProp device;
  int shared_bytes = 0;
  EXPECT(cudaGetDeviceProperties(&device, 0) == 0 && device.warpSize == 32 &&
         device.maxThreadsPerBlock == 1024);
  EXPECT(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlock, 0) == 0 &&
         shared_bytes == 48 << 10);
}

static void expect_lasting(int code) {
  void* pointer;
  EXPECT(cudaGetLastError() == 0);  // The launch itself was sound.
  EXPECT(cudaDeviceSynchronize() == code && cudaGetLastError() == code);
  EXPECT(cudaGetLastError() == code && cudaMalloc(&pointer, 4) == code);
  EXPECT(cudaDeviceReset() == 0 && cudaMalloc(&pointer, 4) == 0 && cudaGetLastError() == 0);
}

TEST(a_fault_lasts_until_a_reset) {
  int on_host = 0;
  store<<<1, 1>>>(&on_host);
  expect_lasting(700);
  store<<<1, 1>>>(managed<int>() + 64);  // The code does not lie behind the last buffer.
  expect_lasting(700);
  store<<<1, 1>>>((int*)(managed<char>(8) + 1));
  expect_lasting(716);
  insist<<<2, 64>>>(41);
  expect_lasting(710);
  insist<<<2, 64>>>(42);
  EXPECT(cudaDeviceSynchronize() == 0);
}
