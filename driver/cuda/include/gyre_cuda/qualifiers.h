// CUDA's keywords, as Clang's attributes. To a plain C++ compiler they mean nothing.
#pragma once

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __shared__
#define __launch_bounds__(...)
#endif

// Clang's SPIR-V target would give kernels a calling convention of their own, which no pointer to a
// function could hold. Asking for one that it ignores prevents that. It also puts constants with
// all other variables. The notes tell our compiler which is which.
#ifdef __CUDA_ARCH__
#define __global__ __attribute__((global, m68k_rtd, annotate("kernel")))
#define __constant__ __attribute__((constant, annotate("constant")))
#elif defined(__CUDA__)
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#else
#define __global__
#define __constant__
#endif

#define __managed__ _Pragma("GCC error \"Gyre lacks __managed__ variables: use cudaMallocManaged\"")
#define __grid_constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

// Without debug information of its own, a function's instructions get the line of its caller.
#ifdef __CUDA__
#define GYRE_LAMBDA __attribute__((always_inline, nodebug))
#define GYRE_INLINE inline GYRE_LAMBDA
#else
#define GYRE_INLINE inline
#endif
#define GYRE_DEVICE __device__ GYRE_INLINE
#define GYRE_BOTH __host__ __device__ GYRE_INLINE
