// A test is a function. The program runs them all, and fails if any expectation did.
#pragma once

#include <cstdio>
#include <vector>

inline int failures = 0;
inline std::vector<void (*)()> tests;

#define TEST(name)                                             \
  static void name();                                          \
  static const bool name##_added = (tests.push_back(name), 1); \
  static void name()

#define EXPECT(...)                                                        \
  if (!(__VA_ARGS__) && ++failures < 20) {                                 \
    printf("%s:%d: %s: %s\n", __FILE__, __LINE__, __func__, #__VA_ARGS__); \
  }

// Zeroed, and never freed.
template <class T>
T* managed(size_t count = 1) {
  T* pointer = nullptr;
  EXPECT(cudaMallocManaged(&pointer, count * sizeof(T)) == cudaSuccess);
  EXPECT(cudaMemset(pointer, 0, count * sizeof(T)) == cudaSuccess);
  return pointer;
}

template <class Body>
__global__ void for_each_thread(Body body) {
  body(blockIdx.x * blockDim.x + threadIdx.x);
}

template <class Body>
void on_device(int blocks, int threads, Body body, size_t shared_bytes = 0) {
  for_each_thread<<<blocks, threads, shared_bytes>>>(body);
  EXPECT(cudaGetLastError() == cudaSuccess);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
}

int main() {
  for (const auto test : tests) test();
  printf("%zu tests, %d failures\n", tests.size(), failures);
  return failures != 0;
}
