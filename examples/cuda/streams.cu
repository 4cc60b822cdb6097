// Each stream copies its part in, works on it and copies it out. Events time the whole.
#include "course.h"

constexpr int kStreams = 4, kPart = 512, kBlock = 128;

__global__ void damp(float* values) {
  float& value = values[blockIdx.x * blockDim.x + threadIdx.x];
  value = expf(-value) * cosf(value);
}

int main() {
  std::vector<float> values = random_values<float>(kStreams * kPart, 4);
  const size_t part_bytes = kPart * sizeof(float);
  float* pinned;
  CHECK(cudaMallocHost(&pinned, kStreams * part_bytes));
  std::copy(values.begin(), values.end(), pinned);
  DeviceArray<float> device(values.size());

  cudaEvent_t start, end;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&end));
  CHECK(cudaEventRecord(start));
  cudaStream_t streams[kStreams];
  for (int s = 0; s < kStreams; ++s) {
    float *here = pinned + s * kPart, *there = device + s * kPart;
    CHECK(cudaStreamCreate(&streams[s]));
    CHECK(cudaMemcpyAsync(there, here, part_bytes, cudaMemcpyHostToDevice, streams[s]));
    damp<<<kPart / kBlock, kBlock, 0, streams[s]>>>(there);
    CHECK(cudaMemcpyAsync(here, there, part_bytes, cudaMemcpyDeviceToHost, streams[s]));
  }
  CHECK(cudaEventRecord(end));
  CHECK(cudaEventSynchronize(end));
  for (cudaStream_t stream : streams) CHECK(cudaStreamDestroy(stream));
  float milliseconds;
  CHECK(cudaEventElapsedTime(&milliseconds, start, end));
  printf("%.3f ms\n", milliseconds);

  for (float& value : values) value = exp(-double(value)) * cos(double(value));
  verify("streams", std::vector<float>(pinned, pinned + values.size()), values, 1e-6);
  CHECK(cudaFreeHost(pinned));
}
