#include "driver/cuda/runtime.h"

#include "driver/cuda/programs.h"

namespace gyre::cuda {

void Runtime::check_stream(cudaStream_t stream) const {
  if (stream != nullptr && stream != cudaStreamLegacy && stream != cudaStreamPerThread) {
    context.streams.at(stream);
  }
}

std::chrono::nanoseconds Runtime::now() const {
  return device.counts_cycles() ? std::chrono::nanoseconds(device.nanoseconds(cycles))
                                : std::chrono::steady_clock::now().time_since_epoch();
}

std::mutex& runtime_mutex() {
  static std::mutex mutex;
  return mutex;
}

cudaError_t call_despite_fault(const std::function<void(Runtime&)>& work) {
  const std::lock_guard lock(runtime_mutex());
  return attempt([&] {
    // Never destroyed, since the program's own destructors may still free memory.
    static auto* const runtime = new Runtime;
    work(*runtime);
  });
}

cudaError_t call(const std::function<void(Runtime&)>& work) {
  return call_despite_fault([&](Runtime& runtime) {
    check_device();
    work(runtime);
  });
}

}  // namespace gyre::cuda

using namespace gyre::cuda;

cudaError_t cudaDeviceSynchronize() {
  return call([](Runtime& /*runtime*/) {});
}

cudaError_t cudaDeviceReset() {
  return call_despite_fault([](Runtime& runtime) {
    runtime.context = {};
    runtime.memory.clear();
    unload_programs();
    set_device_fault(cudaSuccess);
  });
}
