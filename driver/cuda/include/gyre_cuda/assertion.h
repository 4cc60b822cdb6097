// `assert` in kernels. The first thread to fail leaves a record for the runtime, and traps.
#pragma once

#include "qualifiers.h"

struct gyreAssertion {
  unsigned line;                        // 0 until one has failed.
  unsigned expression, file, function;  // Addresses in the program window.
  unsigned block[3], thread[3];
};
#define GYRE_ASSERTION_SYMBOL "__gyre_assertion"

#ifdef __CUDA__
#include "threads.h"

#ifdef __CUDA_ARCH__
inline __device__ gyreAssertion gyreFailedAssertion __asm__(GYRE_ASSERTION_SYMBOL);
#endif

static GYRE_DEVICE void __assert_fail(const char* expression, const char* file, unsigned line,
                                      const char* function) {
#ifdef __CUDA_ARCH__
  // The others must not end the launch before the record is complete.
  unsigned none = 0;
  while (!__atomic_compare_exchange_n(&gyreFailedAssertion.line, &none, line, false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    none = 0;
  }
  gyreFailedAssertion = {line,
                         unsigned(size_t(expression)),
                         unsigned(size_t(file)),
                         unsigned(size_t(function)),
                         {blockIdx.x, blockIdx.y, blockIdx.z},
                         {threadIdx.x, threadIdx.y, threadIdx.z}};
  __threadfence();
#endif
  __trap();
}
#endif
