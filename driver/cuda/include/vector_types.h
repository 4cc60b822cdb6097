// CUDA's short vectors, and the sizes of grids and blocks.
#pragma once

#include "gyre_cuda/qualifiers.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define GYRE_VECTORS(name, T)                                                   \
  struct name##1 { T x; };                                                      \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  GYRE_BOTH name##1 make_##name##1(T x) { return {x}; }                         \
  GYRE_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }                 \
  GYRE_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }         \
  GYRE_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)
GYRE_VECTORS(char, signed char)
GYRE_VECTORS(uchar, unsigned char)
GYRE_VECTORS(short, short)
GYRE_VECTORS(ushort, unsigned short)
GYRE_VECTORS(int, int)
GYRE_VECTORS(uint, unsigned)
GYRE_VECTORS(long, long)
GYRE_VECTORS(ulong, unsigned long)
GYRE_VECTORS(longlong, long long)
GYRE_VECTORS(ulonglong, unsigned long long)
GYRE_VECTORS(float, float)
GYRE_VECTORS(double, double)
#undef GYRE_VECTORS

struct dim3 {
  unsigned x, y, z;

  GYRE_BOTH constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  GYRE_BOTH constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  GYRE_BOTH constexpr operator uint3() const { return {x, y, z}; }
};
