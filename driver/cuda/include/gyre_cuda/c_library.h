// The C library in kernels. The compiler gives each function of mathematics that is only declared
// here the OpenCL built-in of that name.
#pragma once

#include <stddef.h>

#include "assertion.h"
#include "qualifiers.h"

#define GYRE_UNARY(name)          \
  __device__ double name(double); \
  __device__ float name##f(float);
#define GYRE_TO_INTEGER(Integer, name) \
  __device__ Integer name(double);     \
  __device__ Integer name##f(float);
#define GYRE_BINARY(name)                 \
  __device__ double name(double, double); \
  __device__ float name##f(float, float);

extern "C" {
// clang-format off
GYRE_UNARY(acos) GYRE_UNARY(acosh) GYRE_UNARY(asin) GYRE_UNARY(asinh) GYRE_UNARY(atan)
GYRE_UNARY(atanh) GYRE_UNARY(cbrt) GYRE_UNARY(ceil) GYRE_UNARY(cos) GYRE_UNARY(cosh)
GYRE_UNARY(cospi) GYRE_UNARY(erf) GYRE_UNARY(erfc) GYRE_UNARY(exp) GYRE_UNARY(exp10)
GYRE_UNARY(exp2) GYRE_UNARY(expm1) GYRE_UNARY(fabs) GYRE_UNARY(floor) GYRE_UNARY(lgamma)
GYRE_UNARY(log) GYRE_UNARY(log10) GYRE_UNARY(log1p) GYRE_UNARY(log2) GYRE_UNARY(logb)
GYRE_UNARY(nearbyint) GYRE_UNARY(rint) GYRE_UNARY(round) GYRE_UNARY(rsqrt) GYRE_UNARY(sin)
GYRE_UNARY(sinh) GYRE_UNARY(sinpi) GYRE_UNARY(sqrt) GYRE_UNARY(tan) GYRE_UNARY(tanh)
GYRE_UNARY(tgamma) GYRE_UNARY(trunc)
GYRE_BINARY(atan2) GYRE_BINARY(copysign) GYRE_BINARY(fdim) GYRE_BINARY(fmax) GYRE_BINARY(fmin)
GYRE_BINARY(fmod) GYRE_BINARY(hypot) GYRE_BINARY(nextafter) GYRE_BINARY(pow) GYRE_BINARY(remainder)
GYRE_TO_INTEGER(int, ilogb) GYRE_TO_INTEGER(long, lrint) GYRE_TO_INTEGER(long, lround)
GYRE_TO_INTEGER(long long, llrint) GYRE_TO_INTEGER(long long, llround)
    // clang-format on
    __device__ double fma(double, double, double);
__device__ float fmaf(float, float, float);
__device__ double ldexp(double, int);
__device__ float ldexpf(float, int);
__device__ double scalbn(double, int);
__device__ float scalbnf(float, int);
__device__ double frexp(double, int*);
__device__ float frexpf(float, int*);
__device__ double modf(double, double*);
__device__ float modff(float, float*);
__device__ double remquo(double, double, int*);
__device__ float remquof(float, float, int*);

__device__ int printf(const char* format, ...);
// Clang's <new> needs these. The compiler refuses a kernel that calls one.
__device__ void* malloc(size_t size);
__device__ void free(void* pointer);
}
#undef GYRE_UNARY
#undef GYRE_BINARY
#undef GYRE_TO_INTEGER

// `static`, since the host has functions of the same names.
static GYRE_DEVICE int abs(int x) { return x < 0 ? -x : x; }
static GYRE_DEVICE long abs(long x) { return x < 0 ? -x : x; }
static GYRE_DEVICE long long abs(long long x) { return x < 0 ? -x : x; }
static GYRE_DEVICE long labs(long x) { return abs(x); }
static GYRE_DEVICE long long llabs(long long x) { return abs(x); }
static GYRE_DEVICE float frexp(float x, int* exponent) { return frexpf(x, exponent); }
static GYRE_DEVICE float modf(float x, float* whole) { return modff(x, whole); }
static GYRE_DEVICE double nan(const char*) { return __builtin_nan(""); }
static GYRE_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
static GYRE_DEVICE void* memcpy(void* to, const void* from, size_t size) {
  return __builtin_memcpy(to, from, size);
}
static GYRE_DEVICE void* memset(void* to, int byte, size_t size) {
  return __builtin_memset(to, byte, size);
}

#define GYRE_SINCOS(T, name, sine, cosine) \
  static GYRE_DEVICE void name(T x, T* s, T* c) { *s = sine(x), *c = cosine(x); }
GYRE_SINCOS(double, sincos, sin, cos)
GYRE_SINCOS(float, sincos, sinf, cosf)
GYRE_SINCOS(float, sincosf, sinf, cosf)
GYRE_SINCOS(double, sincospi, sinpi, cospi)
GYRE_SINCOS(float, sincospif, sinpif, cospif)
#undef GYRE_SINCOS

// Programs count on these coming with CUDA.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

// CUDA's additions, which host code may call too.
static GYRE_DEVICE float rsqrt(float x) { return rsqrtf(x); }
#if !__GLIBC_PREREQ(2, 42)
static inline double rsqrt(double x) { return 1 / sqrt(x); }
static inline float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif
GYRE_BOTH double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
GYRE_BOTH float normcdff(float x) { return erfcf(-x * float(M_SQRT1_2)) / 2; }
GYRE_BOTH double rcbrt(double x) { return 1 / cbrt(x); }
GYRE_BOTH float rcbrtf(float x) { return 1 / cbrtf(x); }
GYRE_BOTH float fdividef(float x, float y) { return x / y; }

#define GYRE_EXTREMES(Result, A, B)                                        \
  GYRE_BOTH Result min(A a, B b) { return (Result)b < (Result)a ? b : a; } \
  GYRE_BOTH Result max(A a, B b) { return (Result)a < (Result)b ? b : a; }
#define GYRE_INTEGER_EXTREMES(T)           \
  GYRE_EXTREMES(T, T, T)                   \
  GYRE_EXTREMES(unsigned T, unsigned T, T) \
  GYRE_EXTREMES(unsigned T, T, unsigned T) \
  GYRE_EXTREMES(unsigned T, unsigned T, unsigned T)
#define GYRE_FLOAT_EXTREMES(Result, A, B)                               \
  GYRE_BOTH Result min(A a, B b) { return fmin(Result(a), Result(b)); } \
  GYRE_BOTH Result max(A a, B b) { return fmax(Result(a), Result(b)); }
GYRE_INTEGER_EXTREMES(int)
GYRE_INTEGER_EXTREMES(long)
GYRE_INTEGER_EXTREMES(long long)
GYRE_FLOAT_EXTREMES(float, float, float)
GYRE_FLOAT_EXTREMES(double, double, float)
GYRE_FLOAT_EXTREMES(double, float, double)
GYRE_FLOAT_EXTREMES(double, double, double)
#undef GYRE_EXTREMES
#undef GYRE_INTEGER_EXTREMES
#undef GYRE_FLOAT_EXTREMES
GYRE_BOTH unsigned umin(unsigned a, unsigned b) { return min(a, b); }
GYRE_BOTH unsigned umax(unsigned a, unsigned b) { return max(a, b); }
