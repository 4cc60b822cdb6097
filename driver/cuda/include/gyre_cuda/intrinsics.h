// The functions for bits, conversions and fast or exactly rounded arithmetic.
#pragma once

#include "c_library.h"

GYRE_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
GYRE_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
GYRE_DEVICE int __clz(int x) { return __builtin_clzg(unsigned(x), 32); }
GYRE_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
GYRE_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
GYRE_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
GYRE_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
GYRE_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
GYRE_DEVICE int __mulhi(int a, int b) { return (long long)a * b >> 32; }
GYRE_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
GYRE_DEVICE long long __mul64hi(long long a, long long b) { return (_BitInt(128))a * b >> 64; }
GYRE_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned _BitInt(128))a * b >> 64;
}
GYRE_DEVICE int __mul24(int a, int b) {
  return unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8);
}
GYRE_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
GYRE_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
GYRE_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
GYRE_DEVICE unsigned __sad(int a, int b, unsigned sum) {
  return sum + unsigned(max(a, b)) - unsigned(min(a, b));
}
GYRE_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + max(a, b) - min(a, b);
}
GYRE_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return ((unsigned long long)high << 32 | low) << shift % 32 >> 32;
}
GYRE_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return ((unsigned long long)high << 32 | low) >> shift % 32;
}
GYRE_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int place = 0; place < 4; ++place, selector >>= 4) {
    result |= ((selector & 4 ? high : low) >> selector % 4 * 8 & 0xff) << place * 8;
  }
  return result;
}

template <class T>
GYRE_DEVICE T __ldg(const T* address) {
  return *address;
}

#define GYRE_BITS(name, To, From) \
  GYRE_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
GYRE_BITS(__float_as_int, int, float)
GYRE_BITS(__float_as_uint, unsigned, float)
GYRE_BITS(__int_as_float, float, int)
GYRE_BITS(__uint_as_float, float, unsigned)
GYRE_BITS(__double_as_longlong, long long, double)
GYRE_BITS(__longlong_as_double, double, long long)
#undef GYRE_BITS
GYRE_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
GYRE_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
GYRE_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double((unsigned long long)high << 32 | unsigned(low));
}

// To an integer they saturate, and NaN gives 0.
#define GYRE_TO_INTEGER(name, Integer, Float, rounding, lowest, highest)                          \
  GYRE_DEVICE Integer name(Float x) {                                                             \
    x = rounding(x);                                                                              \
    return x != x ? 0 : x <= Float(lowest) ? lowest : x >= Float(highest) ? highest : (Integer)x; \
  }
#define GYRE_CONVERSIONS(name, Integer, Float, ...)                            \
  GYRE_TO_INTEGER(__##Float##2##name##_rn, Integer, Float, rint, __VA_ARGS__)  \
  GYRE_TO_INTEGER(__##Float##2##name##_rz, Integer, Float, trunc, __VA_ARGS__) \
  GYRE_TO_INTEGER(__##Float##2##name##_ru, Integer, Float, ceil, __VA_ARGS__)  \
  GYRE_TO_INTEGER(__##Float##2##name##_rd, Integer, Float, floor, __VA_ARGS__) \
  GYRE_DEVICE Float __##name##2##Float##_rn(Integer x) { return x; }
#define GYRE_INTEGER(name, Integer, ...)              \
  GYRE_CONVERSIONS(name, Integer, float, __VA_ARGS__) \
  GYRE_CONVERSIONS(name, Integer, double, __VA_ARGS__)
GYRE_INTEGER(int, int, INT_MIN, INT_MAX)
GYRE_INTEGER(uint, unsigned, 0, UINT_MAX)
GYRE_INTEGER(ll, signed long long int, LLONG_MIN, LLONG_MAX)
GYRE_INTEGER(ull, unsigned long long int, 0, ULLONG_MAX)
#undef GYRE_TO_INTEGER
#undef GYRE_CONVERSIONS
#undef GYRE_INTEGER
GYRE_DEVICE float __double2float_rn(double x) { return x; }

// Only operations within one expression are fused, so these never are.
#define GYRE_NEAREST(letter, T)                                \
  GYRE_DEVICE T __##letter##add_rn(T a, T b) { return a + b; } \
  GYRE_DEVICE T __##letter##sub_rn(T a, T b) { return a - b; } \
  GYRE_DEVICE T __##letter##mul_rn(T a, T b) { return a * b; } \
  GYRE_DEVICE T __##letter##div_rn(T a, T b) { return a / b; } \
  GYRE_DEVICE T __##letter##rcp_rn(T a) { return 1 / a; }      \
  GYRE_DEVICE T __##letter##sqrt_rn(T a) { return sqrt(a); }
GYRE_NEAREST(f, float)
GYRE_NEAREST(d, double)
#undef GYRE_NEAREST
GYRE_DEVICE float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
GYRE_DEVICE double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
GYRE_DEVICE float __frsqrt_rn(float x) { return rsqrt(double(x)); }

// `static`, since the host's C library has functions of these names.
static GYRE_DEVICE float __expf(float x) { return expf(x); }
static GYRE_DEVICE float __exp10f(float x) { return exp2f(x * float(M_LN10 / M_LN2)); }
static GYRE_DEVICE float __logf(float x) { return logf(x); }
static GYRE_DEVICE float __log2f(float x) { return log2f(x); }
static GYRE_DEVICE float __log10f(float x) { return logf(x) * float(M_LOG10E); }
static GYRE_DEVICE float __sinf(float x) { return sinf(x); }
static GYRE_DEVICE float __cosf(float x) { return cosf(x); }
static GYRE_DEVICE float __tanf(float x) { return sinf(x) / cosf(x); }
static GYRE_DEVICE float __powf(float x, float y) { return exp2f(y * log2f(x)); }
static GYRE_DEVICE void __sincosf(float x, float* s, float* c) { sincosf(x, s, c); }
GYRE_DEVICE float __fdividef(float x, float y) { return x / y; }
GYRE_DEVICE float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
