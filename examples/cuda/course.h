// What the CUDA examples share: checked calls, arrays on the device, inputs and the verdict.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <vector>

#define CHECK(call)                                                                \
  if (const cudaError_t error = (call)) {                                          \
    fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
    exit(EXIT_FAILURE);                                                            \
  }

// It converts to the pointer that a kernel takes.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : count_(values.size()) {
    CHECK(cudaMalloc(&data_, count_ * sizeof(T)));
    CHECK(cudaMemcpy(data_, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  explicit DeviceArray(size_t count) : DeviceArray(std::vector<T>(count)) {}
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  operator T*() const { return data_; }

  std::vector<T> values() const {
    std::vector<T> all(count_);
    CHECK(cudaGetLastError());  // That of a launch.
    CHECK(cudaMemcpy(all.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost));
    return all;
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

// From 0 up to `limit`.
template <class T>
std::vector<T> random_values(size_t count, double limit) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(drand48() * limit);
  return values;
}

inline unsigned blocks_for(unsigned threads, unsigned block) {
  return (threads + block - 1) / block;
}

// Ends the program unless the results are as expected.
template <class T>
void verify(const char* what, const std::vector<T>& results, const std::vector<T>& expected,
            double tolerance = 0) {
  for (size_t i = 0; i < expected.size(); ++i) {
    const double got = results.at(i), wanted = expected[i];
    if (fabs(got - wanted) <= tolerance * (1 + fabs(wanted))) continue;
    printf("%s: element %zu is %g, not %g\n", what, i, got, wanted);
    exit(EXIT_FAILURE);
  }
  printf("%s: right\n", what);
}
