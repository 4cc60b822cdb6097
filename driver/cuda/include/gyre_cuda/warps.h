// Votes and shuffles. compiler/meetings.h says what the two instructions behind them do.
#pragma once

#include "threads.h"

extern "C" {
__device__ unsigned __machine_csr_lane_id();
__device__ unsigned __machine_csr_active_mask();
__device__ unsigned __machine_meet_ballot(unsigned mask, unsigned predicate);
__device__ unsigned __machine_meet_shuffle(unsigned mask, unsigned value, unsigned lane);
}

GYRE_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __machine_meet_ballot(mask, predicate);
}
GYRE_DEVICE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
GYRE_DEVICE int __all_sync(unsigned mask, int predicate) { return !__any_sync(mask, !predicate); }
GYRE_DEVICE int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}
// The vote tells the compiler that the kernel counts on warps of 32.
GYRE_DEVICE unsigned __activemask() { return __ballot_sync(__machine_csr_active_mask(), 1); }

GYRE_DEVICE void __syncwarp(unsigned mask = ~0U) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __ballot_sync(mask, 0);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

// A value narrower than an `int` travels as one.
template <class T>
using gyre_promoted = decltype(+T());

template <class T>
GYRE_DEVICE T gyre_shuffle(unsigned mask, T value, unsigned lane) {
  unsigned words[sizeof value / 4];
  __builtin_memcpy(words, &value, sizeof value);
  words[0] = __machine_meet_shuffle(mask, words[0], lane);
  if constexpr (sizeof value > 4) words[1] = __machine_meet_shuffle(mask, words[1], lane);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

// `width` cuts the warp into segments. `source` is an expression of `lane`, `other`, and `place`,
// which is the lane's within its segment. The form without a mask is HIP's, and old CUDA's.
#define GYRE_SHUFFLE(name, source)                                                        \
  template <class T>                                                                      \
  GYRE_DEVICE gyre_promoted<T> name##_sync(unsigned mask, T value, unsigned other,        \
                                           unsigned width = warpSize) {                   \
    const unsigned lane = __machine_csr_lane_id(), place = lane & (width - 1);            \
    return gyre_shuffle(mask, +value, source);                                            \
  }                                                                                       \
  template <class T>                                                                      \
  GYRE_DEVICE gyre_promoted<T> name(T value, unsigned other, unsigned width = warpSize) { \
    return name##_sync(__machine_csr_active_mask(), value, other, width);                 \
  }
GYRE_SHUFFLE(__shfl, lane - place + (other & (width - 1)))
GYRE_SHUFFLE(__shfl_up, other % 32 <= place ? lane - other % 32 : lane)
GYRE_SHUFFLE(__shfl_down, place + other % 32 < width ? lane + other % 32 : lane)
GYRE_SHUFFLE(__shfl_xor, (lane ^ other % 32) < lane - place + width ? lane ^ other % 32 : lane)
#undef GYRE_SHUFFLE

GYRE_DEVICE unsigned __ballot(int predicate) {
  return __ballot_sync(__machine_csr_active_mask(), predicate);
}
GYRE_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
GYRE_DEVICE int __all(int predicate) { return !__any(!predicate); }

// Calls `visit` with each live lane of `mask` and that lane's value.
template <class T, class Visit>
GYRE_DEVICE void gyre_for_lanes(unsigned mask, T value, Visit visit) {
  for (unsigned left = __ballot_sync(mask, 1); left != 0; left &= left - 1) {
    visit(__builtin_ctz(left), gyre_shuffle(mask, value, __builtin_ctz(left)));
  }
}

template <class T>
GYRE_DEVICE unsigned __match_any_sync(unsigned mask, T value) {
  const auto own = +value;
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &own, sizeof own);
  unsigned same = 0;
  gyre_for_lanes(mask, bits, [&](int lane, auto other) GYRE_LAMBDA {
    same |= unsigned(other == bits) << lane;
  });
  return same;
}

template <class T>
GYRE_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* all_same) {
  *all_same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *all_same ? mask : 0;
}

#define GYRE_REDUCE(name, T, identity, combined)                                  \
  GYRE_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {                  \
    T all = identity;                                                             \
    gyre_for_lanes(mask, value, [&](int, T one) GYRE_LAMBDA { all = combined; }); \
    return all;                                                                   \
  }
GYRE_REDUCE(add, int, 0, unsigned(all) + one)
GYRE_REDUCE(add, unsigned, 0, all + one)
GYRE_REDUCE(min, int, value, one < all ? one : all)
GYRE_REDUCE(min, unsigned, value, one < all ? one : all)
GYRE_REDUCE(max, int, value, one > all ? one : all)
GYRE_REDUCE(max, unsigned, value, one > all ? one : all)
GYRE_REDUCE(and, unsigned, value, all& one)
GYRE_REDUCE(or, unsigned, 0, all | one)
GYRE_REDUCE(xor, unsigned, 0, all ^ one)
#undef GYRE_REDUCE
