// A CUDA kernel gives what its twin in twins.cl gives, in at most 10% more cycles.
#include <gyre/gyre.h>

#include "expect.h"

__global__ void scale(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n * n) out[i] = 2 * in[i] + 1;
}

__global__ void naive(const float* in, float* out, int n) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[y * n + k] * in[k * n + x];
  out[y * n + x] = sum;
}

__global__ void tiled(const float* in, float* out, int n) {
  __shared__ float a[16][16], b[16][16];
  const int u = threadIdx.x, v = threadIdx.y;
  const int x = blockIdx.x * blockDim.x + u, y = blockIdx.y * blockDim.y + v;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a[v][u] = in[y * n + start + u];
    b[v][u] = in[(start + v) * n + x];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += a[v][k] * b[k][u];
    __syncthreads();
  }
  out[y * n + x] = sum;
}

__global__ void reduce(const float* in, float* out, int n) {
  __shared__ float sums[256];
  const int t = threadIdx.x;
  sums[t] = in[blockIdx.x * blockDim.x + t];
  for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (t < stride) sums[t] += sums[t + stride];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

__global__ void butterfly(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = in[i];
  for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(~0U, sum, mask);
  out[i] = sum;
}

__global__ void waves(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = expf(-in[i]) * sinf(in[i]) + sqrtf(in[i]);
}

static void compare(const char* name, void (*kernel)(const float*, float*, int), bool square) {
  const unsigned n = square ? 48 : 96;
  std::vector<float> values(n * n);
  for (float& value : values) value = drand48();
  const gyre::Buffer<float> twin_in(values), twin_out(n * n);
  const gyre::Grid range = square ? gyre::Grid{{n, n}, {{16, 16}}} : gyre::Grid{n * n, 256};
  const double twin = gyre::Program("twins.elf").run(name, range, twin_in, twin_out, n).value();

  float *in = managed<float>(n * n), *out = managed<float>(n * n), milliseconds;
  std::copy(values.begin(), values.end(), in);
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaEventRecord(start);
  kernel<<<square ? dim3(n / 16, n / 16) : n * n / 256, square ? dim3(16, 16) : 256>>>(in, out, n);
  cudaEventRecord(end);
  int kilohertz;
  EXPECT(cudaEventElapsedTime(&milliseconds, start, end) == cudaSuccess);
  EXPECT(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0) == cudaSuccess);
  const double cycles = double(milliseconds) * kilohertz;
  printf("%-10s OpenCL %6.0f  CUDA %6.0f  %.3f\n", name, twin, cycles, cycles / twin);
  EXPECT(std::vector<float>(out, out + n * n) == twin_out.values());
  EXPECT(cycles > 0 && cycles <= 1.1 * twin);
}

TEST(cuda_is_as_fast_as_opencl) {
  compare("scale", scale, false);
  compare("naive", naive, true);
  compare("tiled", tiled, true);
  compare("reduce", reduce, false);
  compare("butterfly", butterfly, false);
  compare("waves", waves, false);
}
