// Atomic functions. All are relaxed, and all reach the whole device whatever scope they name.
#pragma once

#include "qualifiers.h"

// For what the machine has no instruction. It starts from a guess, since a load would be a race.
template <class T, class Change>
GYRE_DEVICE T gyre_update(T* address, Change change) {
  T old = 0;
  for (T next = change(old); !__atomic_compare_exchange(address, &old, &next, false,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED);) {
    next = change(old);
  }
  return old;
}

#define GYRE_SCOPES(T, name, parameters, ...)                    \
  GYRE_DEVICE T atomic##name parameters { __VA_ARGS__; }         \
  GYRE_DEVICE T atomic##name##_block parameters { __VA_ARGS__; } \
  GYRE_DEVICE T atomic##name##_system parameters { __VA_ARGS__; }
#define GYRE_ATOMIC(T, name, builtin) \
  GYRE_SCOPES(T, name, (T * address, T value), return builtin(address, value, __ATOMIC_RELAXED))
// `next` is an expression of `old` and `value`.
#define GYRE_UPDATE(T, name, next)             \
  GYRE_SCOPES(T, name, (T * address, T value), \
              return gyre_update(address, [=](T old) GYRE_LAMBDA { return next; }))
#define GYRE_CAS(T)                                                                           \
  GYRE_SCOPES(T, CAS, (T * address, T expected, T value),                                     \
              __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, \
                                          __ATOMIC_RELAXED);                                  \
              return expected)
#define GYRE_INTEGER_ATOMICS(T)             \
  GYRE_ATOMIC(T, Add, __atomic_fetch_add)   \
  GYRE_ATOMIC(T, Sub, __atomic_fetch_sub)   \
  GYRE_ATOMIC(T, And, __atomic_fetch_and)   \
  GYRE_ATOMIC(T, Or, __atomic_fetch_or)     \
  GYRE_ATOMIC(T, Xor, __atomic_fetch_xor)   \
  GYRE_ATOMIC(T, Exch, __atomic_exchange_n) \
  GYRE_CAS(T)

GYRE_INTEGER_ATOMICS(int)
GYRE_INTEGER_ATOMICS(unsigned)
GYRE_INTEGER_ATOMICS(unsigned long long)
GYRE_CAS(unsigned short)
GYRE_ATOMIC(int, Min, __atomic_fetch_min)
GYRE_ATOMIC(int, Max, __atomic_fetch_max)
GYRE_ATOMIC(unsigned, Min, __atomic_fetch_min)
GYRE_ATOMIC(unsigned, Max, __atomic_fetch_max)
GYRE_UPDATE(long long, Min, value < old ? value : old)
GYRE_UPDATE(long long, Max, value > old ? value : old)
GYRE_UPDATE(unsigned long long, Min, value < old ? value : old)
GYRE_UPDATE(unsigned long long, Max, value > old ? value : old)
GYRE_UPDATE(unsigned, Inc, old >= value ? 0 : old + 1)
GYRE_UPDATE(unsigned, Dec, old == 0 || old > value ? value : old - 1)
GYRE_UPDATE(float, Add, old + value)
GYRE_SCOPES(float, Exch, (float* address, float value),
            return __builtin_bit_cast(float,
                                      atomicExch((int*)address, __builtin_bit_cast(int, value))))

// Programs bring their own for devices before compute capability 6.0, and it wins over a template.
template <class = void>
GYRE_DEVICE double atomicAdd(double* address, double value) {
  return gyre_update(address, [=](double old) GYRE_LAMBDA { return old + value; });
}

#undef GYRE_SCOPES
#undef GYRE_ATOMIC
#undef GYRE_UPDATE
#undef GYRE_CAS
#undef GYRE_INTEGER_ATOMICS
