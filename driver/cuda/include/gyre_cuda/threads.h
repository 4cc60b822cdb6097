// Where a thread is in its grid, and how it orders itself with the others.
#pragma once

#include <stddef.h>

#include "../vector_types.h"

// Reading a member calls the function that the compiler knows by that name.
#define GYRE_COORDINATES(variable, source)                                     \
  struct gyre_##variable {                                                     \
    __declspec(property(get = get_x)) unsigned x;                              \
    __declspec(property(get = get_y)) unsigned y;                              \
    __declspec(property(get = get_z)) unsigned z;                              \
    static __device__ unsigned get_x() __asm__(source "_x");                   \
    static __device__ unsigned get_y() __asm__(source "_y");                   \
    static __device__ unsigned get_z() __asm__(source "_z");                   \
    GYRE_DEVICE operator uint3() const { return {get_x(), get_y(), get_z()}; } \
    GYRE_DEVICE operator dim3() const { return {get_x(), get_y(), get_z()}; }  \
  };                                                                           \
  static constexpr gyre_##variable variable{};
GYRE_COORDINATES(threadIdx, "__machine_csr_local_id")
GYRE_COORDINATES(blockIdx, "__machine_csr_group_id")
GYRE_COORDINATES(blockDim, "__machine_csr_local_size")
GYRE_COORDINATES(gridDim, "__gyre_group_count")
#undef GYRE_COORDINATES

static constexpr int warpSize = 32;

extern "C" __device__ void __machine_op_gy_barrier();

// Within a core, accesses take effect in the order of issue.
GYRE_DEVICE void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
GYRE_DEVICE void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
GYRE_DEVICE void __threadfence_system() { __threadfence(); }

// On the host, Clang has a built-in of this name.
#define __syncthreads gyre_syncthreads
GYRE_DEVICE void __syncthreads() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __machine_op_gy_barrier();
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

GYRE_DEVICE int __syncthreads_count(int predicate) {
  __shared__ int count;
  __atomic_exchange_n(&count, 0, __ATOMIC_RELAXED);
  __syncthreads();
  if (predicate) __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
  __syncthreads();
  const int result = count;
  __syncthreads();
  return result;
}
GYRE_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
GYRE_DEVICE int __syncthreads_and(int predicate) { return !__syncthreads_or(!predicate); }

[[noreturn]] GYRE_DEVICE void __trap() {
  __builtin_debugtrap();
  __builtin_unreachable();
}
// Any time up to twice the one asked for is allowed, and warps take turns anyway.
GYRE_DEVICE void __nanosleep(unsigned /*nanoseconds*/) {}
