#include "driver/cuda/properties.h"

#include <algorithm>

#include "driver/core/printf_buffer.h"
#include "driver/cuda/runtime.h"

namespace gyre::cuda {

cudaDeviceProp properties_of(const driver::Device& device) {
  const driver::Shape& shape = device.shape();
  const Config& config = device.options().config;
  const int threads = shape.max_group_size();
  cudaDeviceProp all{};
  std::ranges::copy("Gyre", all.name);
  all.major = 7;  // The first whose threads make progress on their own.
  all.multiProcessorCount = shape.cores;
  all.warpSize = shape.lanes;
  all.clockRate = device.megahertz() * 1000;
  all.maxThreadsPerBlock = all.maxThreadsPerMultiProcessor = threads;
  std::ranges::copy(std::array{threads, threads, std::min(threads, 64)}, all.maxThreadsDim);
  std::ranges::copy(std::array{INT32_MAX, UINT16_MAX, UINT16_MAX}, all.maxGridSize);
  all.maxBlocksPerMultiProcessor = shape.warps;
  all.regsPerBlock = all.regsPerMultiprocessor = threads * kThreadRegisters;
  all.totalGlobalMem = device.buffer_bytes();
  all.totalConstMem = 64 << 10;  // What CUDA promises. They only have to fit the program window.
  all.memPitch = INT32_MAX;
  all.sharedMemPerBlock = all.sharedMemPerBlockOptin = shape.local_bytes;
  all.sharedMemPerMultiprocessor = shape.local_bytes;
  all.l2CacheSize = config.number("l2.size");
  // Programs take memory to move data twice in a cycle.
  all.memoryClockRate = all.clockRate;
  all.memoryBusWidth = config.number("memory.bytes_per_cycle") * 8 / 2;
  all.textureAlignment = all.texturePitchAlignment = sizeof(float4);
  all.maxTexture1D = config.flag("texture.enabled") ? UINT16_MAX + 1 : 0;
  std::ranges::fill(all.maxTexture2D, all.maxTexture1D);
  all.canMapHostMemory = all.unifiedAddressing = 1;
  all.managedMemory = all.concurrentManagedAccess = 1;
  all.kernelExecTimeoutEnabled = device.options().max_cycles != 0;
  return all;
}

}  // namespace gyre::cuda

using namespace gyre::cuda;

namespace {

cudaError_t answer(int* into, int value) {
  return attempt([&] { out(into) = value; });
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaSetDevice(int device) {
  return attempt([&] { require(device == 0, cudaErrorInvalidDevice); });
}

// Nothing ever waits, host memory is always mapped, and the cache has its own memory.
cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) { return cudaSuccess; }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return call_despite_fault([&](Runtime& runtime) {
    require(device == 0, cudaErrorInvalidDevice);
    out(properties) = properties_of(runtime.device);
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return call_despite_fault([&](Runtime& runtime) {
    require(device == 0, cudaErrorInvalidDevice);
    const cudaDeviceProp all = properties_of(runtime.device);
#define GYRE_ROW(name, number, property) {cudaDevAttr##name, all.property},
    const std::map<cudaDeviceAttr, int> values{GYRE_CUDA_ATTRIBUTES(GYRE_ROW)};
#undef GYRE_ROW
    require(values.contains(attribute));
    out(value) = values.at(attribute);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return call([&](Runtime& runtime) {
    require(limit != cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit);
    out(value) = limit == cudaLimitStackSize
                     ? std::max(runtime.context.stack_bytes, gyre::compiler::kRecursionStack)
                     : gyre::driver::PrintfBuffer::kBytes;
  });
}

// As in CUDA, the value that then holds may differ from the one asked for.
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return call([&](Runtime& runtime) {
    require(limit != cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit);
    if (limit != cudaLimitStackSize) return;
    require(value <= gyre::spec::kPrivateEnd - gyre::spec::kPrivateStart);
    runtime.context.stack_bytes = value;
  });
}
