// All that the runtime keeps. Its calls take turns, and each does its work before it returns.
#pragma once

#include <chrono>
#include <mutex>
#include <set>

#include "driver/cuda/errors.h"
#include "driver/cuda/memory.h"

struct CUstream_st {};

struct CUevent_st {
  bool timed;
  std::optional<std::chrono::nanoseconds> time{};
};

struct cudaArray {
  cudaChannelFormatDesc format;
  std::size_t width, height;
  std::byte* texels;
};

namespace gyre::cuda {

// Objects whose addresses are the program's handles.
template <class Object>
class Handles {
 public:
  Object* add(Object object) {
    auto owned = std::make_unique<Object>(object);
    Object* handle = owned.get();
    objects_[handle] = std::move(owned);
    return handle;
  }
  Object& at(const Object* handle) const {
    require(objects_.contains(handle), cudaErrorInvalidResourceHandle);
    return *objects_.at(handle);
  }
  void remove(const Object* handle) { objects_.erase(&at(handle)); }

 private:
  std::map<const Object*, std::unique_ptr<Object>> objects_;
};

// What cudaDeviceReset forgets, beside memory.
struct Context {
  Handles<CUstream_st> streams;
  Handles<CUevent_st> events;
  Handles<cudaArray> arrays;
  std::vector<spec::TextureDescriptor> textures;  // A free place has no base.
  std::set<const void*> registered;               // By cudaHostRegister.
  std::uint32_t stack_bytes = 0;                  // The least for a kernel that has a stack.
};

struct Runtime {
  void check_stream(cudaStream_t stream) const;
  // The device's time where it counts cycles, and else the host's.
  [[nodiscard]] std::chrono::nanoseconds now() const;

  driver::Device device{DeviceOptions::from_environment(Api::Cuda)};
  Memory memory{device};
  Context context;
  std::uint64_t cycles = 0;
};

std::mutex& runtime_mutex();

// The body of an entry point. `call` fails at once after a fault on the device.
cudaError_t call_despite_fault(const std::function<void(Runtime&)>& work);
cudaError_t call(const std::function<void(Runtime&)>& work);

}  // namespace gyre::cuda
