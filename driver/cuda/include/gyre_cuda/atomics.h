// Atomic functions. All are relaxed, and all reach the whole device whatever scope they name.
#pragma once

#include "qualifiers.h"

#define GYRE_SCOPES(T, name, parameters, ...)                          \
  GYRE_DEVICE T atomic##name parameters { __VA_ARGS__; }               \
  GYRE_DEVICE T atomic##name##_block parameters { __VA_ARGS__; }       \
  GYRE_DEVICE T atomic##name##_system parameters { __VA_ARGS__; }
#define GYRE_ATOMIC(T, name, builtin) \
  GYRE_SCOPES(T, name, (T * address, T value), return builtin(address, value, __ATOMIC_RELAXED))
#define GYRE_CAS(T)                                                                          \
  GYRE_SCOPES(T, CAS, (T * address, T expected, T value),                                    \
              __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, \
                                          __ATOMIC_RELAXED);                                 \
              return expected)
#define GYRE_INTEGER_ATOMICS(T)             \
  GYRE_ATOMIC(T, Add, __atomic_fetch_add)   \
  GYRE_ATOMIC(T, Sub, __atomic_fetch_sub)   \
  GYRE_ATOMIC(T, Min, __atomic_fetch_min)   \
  GYRE_ATOMIC(T, Max, __atomic_fetch_max)   \
  GYRE_ATOMIC(T, And, __atomic_fetch_and)   \
  GYRE_ATOMIC(T, Or, __atomic_fetch_or)     \
  GYRE_ATOMIC(T, Xor, __atomic_fetch_xor)   \
  GYRE_ATOMIC(T, Exch, __atomic_exchange_n) \
  GYRE_CAS(T)
GYRE_INTEGER_ATOMICS(int)
GYRE_INTEGER_ATOMICS(unsigned)
GYRE_INTEGER_ATOMICS(unsigned long long)
GYRE_ATOMIC(long long, Min, __atomic_fetch_min)
GYRE_ATOMIC(long long, Max, __atomic_fetch_max)
GYRE_CAS(unsigned short)
GYRE_ATOMIC(float, Add, __atomic_fetch_add)
GYRE_SCOPES(float, Exch, (float* address, float value),
            return __builtin_bit_cast(float,
                                      atomicExch((int*)address, __builtin_bit_cast(int, value))))

// Programs bring their own for devices before compute capability 6.0, and it wins over a template.
template <class = void>
GYRE_DEVICE double atomicAdd(double* address, double value) {
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

// `next` is an expression of `old` and `limit`.
#define GYRE_WRAPPING(name, next)                                                       \
  GYRE_SCOPES(                                                                          \
      unsigned, name, (unsigned* address, unsigned limit),                              \
      unsigned old = __atomic_load_n(address, __ATOMIC_RELAXED);                        \
      while (!__atomic_compare_exchange_n(address, &old, next, false, __ATOMIC_RELAXED, \
                                          __ATOMIC_RELAXED)){} return old)
GYRE_WRAPPING(Inc, old >= limit ? 0 : old + 1)
GYRE_WRAPPING(Dec, old == 0 || old > limit ? limit : old - 1)

#undef GYRE_SCOPES
#undef GYRE_ATOMIC
#undef GYRE_CAS
#undef GYRE_INTEGER_ATOMICS
#undef GYRE_WRAPPING
