// A thread for each element.
#include "course.h"

__global__ void add(const float* a, const float* b, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

int main() {
  const int n = 5000, block = 256;
  const auto a = random_values<float>(n, 1), b = random_values<float>(n, 1);
  DeviceArray<float> device_a(a), device_b(b), sum(n);
  add<<<blocks_for(n, block), block>>>(device_a, device_b, sum, n);

  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = a[i] + b[i];
  verify("vector add", sum.values(), expected);
}
