// The codes, handles and structures of the CUDA runtime's interface.
#pragma once

#include <stddef.h>

#include "vector_types.h"

// DEFINE(name, number, description)
#define GYRE_CUDA_ERRORS(DEFINE)                                                                \
  DEFINE(Success, 0, "no error")                                                                \
  DEFINE(ErrorInvalidValue, 1, "invalid argument")                                              \
  DEFINE(ErrorMemoryAllocation, 2, "out of memory")                                             \
  DEFINE(ErrorInitializationError, 3, "the device could not be opened")                         \
  DEFINE(ErrorCudartUnloading, 4, "the runtime is shutting down")                               \
  DEFINE(ErrorInvalidConfiguration, 9, "invalid configuration: the grid or block does not fit") \
  DEFINE(ErrorInvalidPitchValue, 12, "invalid pitch")                                           \
  DEFINE(ErrorInvalidSymbol, 13, "not a variable of the device")                                \
  DEFINE(ErrorInvalidDevicePointer, 17, "not a pointer to device memory")                       \
  DEFINE(ErrorInvalidChannelDescriptor, 20, "invalid format of channels")                       \
  DEFINE(ErrorInvalidMemcpyDirection, 21, "invalid direction of a copy")                        \
  DEFINE(ErrorInvalidFilterSetting, 26, "integer texels cannot be filtered")                    \
  DEFINE(ErrorInvalidNormSetting, 27, "these texels cannot be read as normalised floats")       \
  DEFINE(ErrorInsufficientDriver, 35, "the driver is too old")                                  \
  DEFINE(ErrorInvalidDeviceFunction, 98, "not a kernel")                                        \
  DEFINE(ErrorNoDevice, 100, "there is no device")                                              \
  DEFINE(ErrorInvalidDevice, 101, "there is no device of that number")                          \
  DEFINE(ErrorInvalidKernelImage, 200, "the program's kernels cannot be loaded")                \
  DEFINE(ErrorNoKernelImageForDevice, 209, "the kernel cannot run on this device")              \
  DEFINE(ErrorUnsupportedLimit, 215, "the device has no such limit")                            \
  DEFINE(ErrorInvalidResourceHandle, 400, "invalid handle")                                     \
  DEFINE(ErrorNotReady, 600, "not finished yet")                                                \
  DEFINE(ErrorIllegalAddress, 700, "a kernel made an illegal memory access")                    \
  DEFINE(ErrorLaunchOutOfResources, 701, "the launch needs more than the device has")           \
  DEFINE(ErrorLaunchTimeout, 702, "a kernel ran out of time")                                   \
  DEFINE(ErrorAssert, 710, "an assertion failed in a kernel")                                   \
  DEFINE(ErrorHostMemoryAlreadyRegistered, 712, "the host memory is registered already")        \
  DEFINE(ErrorHostMemoryNotRegistered, 713, "the host memory is not registered")                \
  DEFINE(ErrorHardwareStackError, 714, "a kernel overflowed its stack")                         \
  DEFINE(ErrorIllegalInstruction, 715, "a kernel ran an illegal instruction")                   \
  DEFINE(ErrorMisalignedAddress, 716, "a kernel used a misaligned address")                     \
  DEFINE(ErrorInvalidPc, 718, "a kernel jumped to an invalid address")                          \
  DEFINE(ErrorLaunchFailure, 719, "a kernel failed")                                            \
  DEFINE(ErrorNotSupported, 801, "the device does not support this")                            \
  DEFINE(ErrorUnknown, 999, "unknown error")

#define GYRE_ENUMERATOR(name, number, description) cuda##name = (number),
enum cudaError : int { GYRE_CUDA_ERRORS(GYRE_ENUMERATOR) };
#undef GYRE_ENUMERATOR
using cudaError_t = cudaError;

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* data);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* data);
#define cudaStreamLegacy (reinterpret_cast<cudaStream_t>(1))
#define cudaStreamPerThread (reinterpret_cast<cudaStream_t>(2))
#define CUDART_CB
#define CUDART_VERSION 12000

enum : unsigned {
  cudaStreamDefault = 0,
  cudaStreamNonBlocking = 1,
  cudaEventDefault = 0,
  cudaEventBlockingSync = 1,
  cudaEventDisableTiming = 2,
  cudaHostAllocDefault = 0,
  cudaHostAllocPortable = 1,
  cudaHostAllocMapped = 2,
  cudaHostAllocWriteCombined = 4,
  cudaHostRegisterDefault = 0,
  cudaHostRegisterPortable = 1,
  cudaMemAttachGlobal = 1,
  cudaMemAttachHost = 2,
  cudaDeviceScheduleAuto = 0,
  cudaDeviceScheduleSpin = 1,
  cudaDeviceScheduleYield = 2,
  cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceMapHost = 8,
  cudaArrayDefault = 0,
};
enum : int { cudaCpuDeviceId = -1 };

enum cudaMemcpyKind : int {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged,
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy,
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual,
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout,
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, maxDynamicSharedSizeBytes;
};

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited
};

struct cudaDeviceProp {
  char name[256];
  int major, minor;
  int multiProcessorCount, warpSize, clockRate;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int regsPerBlock, regsPerMultiprocessor;
  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int l2CacheSize, memoryClockRate, memoryBusWidth;
  size_t textureAlignment, texturePitchAlignment;
  int maxTexture1D, maxTexture2D[2];
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int computeMode, concurrentKernels, deviceOverlap, asyncEngineCount, cooperativeLaunch;
  int kernelExecTimeoutEnabled, integrated, ECCEnabled, isMultiGpuBoard;
  int pciBusID, pciDeviceID, pciDomainID;
};

// DEFINE(name, number, the property that it reads)
#define GYRE_CUDA_ATTRIBUTES(DEFINE)                                       \
  DEFINE(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                        \
  DEFINE(MaxBlockDimX, 2, maxThreadsDim[0])                                \
  DEFINE(MaxBlockDimY, 3, maxThreadsDim[1])                                \
  DEFINE(MaxBlockDimZ, 4, maxThreadsDim[2])                                \
  DEFINE(MaxGridDimX, 5, maxGridSize[0])                                   \
  DEFINE(MaxGridDimY, 6, maxGridSize[1])                                   \
  DEFINE(MaxGridDimZ, 7, maxGridSize[2])                                   \
  DEFINE(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                    \
  DEFINE(TotalConstantMemory, 9, totalConstMem)                            \
  DEFINE(WarpSize, 10, warpSize)                                           \
  DEFINE(MaxRegistersPerBlock, 12, regsPerBlock)                           \
  DEFINE(ClockRate, 13, clockRate)                                         \
  DEFINE(MultiProcessorCount, 16, multiProcessorCount)                     \
  DEFINE(CanMapHostMemory, 19, canMapHostMemory)                           \
  DEFINE(ComputeMode, 20, computeMode)                                     \
  DEFINE(ConcurrentKernels, 31, concurrentKernels)                         \
  DEFINE(MemoryClockRate, 36, memoryClockRate)                             \
  DEFINE(GlobalMemoryBusWidth, 37, memoryBusWidth)                         \
  DEFINE(L2CacheSize, 38, l2CacheSize)                                     \
  DEFINE(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)     \
  DEFINE(UnifiedAddressing, 41, unifiedAddressing)                         \
  DEFINE(ComputeCapabilityMajor, 75, major)                                \
  DEFINE(ComputeCapabilityMinor, 76, minor)                                \
  DEFINE(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
  DEFINE(ManagedMemory, 83, managedMemory)                                 \
  DEFINE(ConcurrentManagedAccess, 89, concurrentManagedAccess)             \
  DEFINE(CooperativeLaunch, 95, cooperativeLaunch)                         \
  DEFINE(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)

#define GYRE_ENUMERATOR(name, number, property) cudaDevAttr##name = (number),
enum cudaDeviceAttr : int { GYRE_CUDA_ATTRIBUTES(GYRE_ENUMERATOR) };
#undef GYRE_ENUMERATOR
