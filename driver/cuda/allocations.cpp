// The entry points that allocate memory, free it and say what it is.
#include "driver/core/rounding.h"
#include "driver/cuda/runtime.h"

using namespace gyre::cuda;

namespace {

cudaError_t allocate(void** pointer, size_t size, cudaMemoryType type) {
  return call([&](Runtime& runtime) {
    out(pointer) = nullptr;
    *pointer = runtime.memory.allocate(size, type);
  });
}

cudaError_t release(void* pointer, bool pinned) {
  return call([&](Runtime& runtime) {
    if (pointer == nullptr) return;
    const Buffer* buffer = runtime.memory.find(pointer);
    if (buffer == nullptr || Memory::pointer_to(buffer->allocation.address()) != pointer ||
        (buffer->type == cudaMemoryTypeHost) != pinned) {
      runtime.device.note_misuse(std::string(pinned ? "cudaFreeHost" : "cudaFree") +
                                 " of a pointer that is not one of its allocations");
      throw Error{cudaErrorInvalidValue};
    }
    runtime.memory.release(pointer);
  });
}

// Managed memory is in one place, so advice on it has nothing to move.
cudaError_t advise(const void* pointer, size_t size, int device, cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    require(device == 0 || device == cudaCpuDeviceId, cudaErrorInvalidDevice);
    const Buffer* buffer = runtime.memory.find(pointer);
    require(buffer != nullptr && buffer->type == cudaMemoryTypeManaged);
    std::ignore = runtime.memory.locate(pointer, size);
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return allocate(pointer, size, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
  return allocate(pointer, size, cudaMemoryTypeManaged);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
  return allocate(pointer, size, cudaMemoryTypeHost);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return call([&](Runtime& runtime) {
    require(width <= INT32_MAX && height <= INT32_MAX, cudaErrorMemoryAllocation);
    out(pitch) = gyre::driver::round_up(width, gyre::spec::kGranule);
    out(pointer) = nullptr;
    *pointer = runtime.memory.allocate(*pitch * height, cudaMemoryTypeDevice);
  });
}

cudaError_t cudaFree(void* pointer) { return release(pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return release(pointer, true); }

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* pointer, unsigned /*flags*/) {
  return call([&](Runtime& runtime) {
    require(!runtime.context.registered.contains(pointer), cudaErrorNotSupported);
    const Buffer* buffer = runtime.memory.find(pointer);
    require(buffer != nullptr && buffer->host_sees());
    out(device_pointer) = pointer;
  });
}

// Any memory serves for copies, so there is nothing to pin. Kernels cannot reach it.
cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  return call([&](Runtime& runtime) {
    require(pointer != nullptr && size != 0);
    require(flags <= cudaHostRegisterPortable, cudaErrorNotSupported);
    require(runtime.context.registered.insert(pointer).second,
            cudaErrorHostMemoryAlreadyRegistered);
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return call([&](Runtime& runtime) {
    require(runtime.context.registered.erase(pointer) != 0, cudaErrorHostMemoryNotRegistered);
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return call([&](Runtime& runtime) {
    out(total) = runtime.device.buffer_bytes();
    out(available) = *total - runtime.memory.used();
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return call([&](Runtime& runtime) {
    const Buffer* buffer = runtime.memory.find(pointer);
    void* same = const_cast<void*>(pointer);
    out(attributes) =
        buffer != nullptr
            ? cudaPointerAttributes{buffer->type, 0, same, buffer->host_sees() ? same : nullptr}
            : cudaPointerAttributes{cudaMemoryTypeUnregistered, -2, nullptr, same};
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise /*advice*/,
                          int device) {
  return advise(pointer, size, device, nullptr);
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device,
                                 cudaStream_t stream) {
  return advise(pointer, size, device, stream);
}
