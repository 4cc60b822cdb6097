// How the runtime's code fails, and CUDA's memory of it.
#pragma once

#include <functional>

#include "driver/cuda/include/cuda_runtime_api.h"

namespace gyre::cuda {

struct Error {
  cudaError_t code;
};

inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
  if (!condition) throw Error{code};
}

// Where a function puts its result.
template <class Value>
Value& out(Value* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

// The one place where exceptions become codes. A failure is also this thread's last error.
cudaError_t attempt(const std::function<void()>& work);

// A fault on the device. As if the kernel were still running, it stays unseen until `check_device`
// next runs. From then on every call fails with it, until it is set to cudaSuccess again.
void set_device_fault(cudaError_t code);
[[nodiscard]] bool device_has_fault();
void check_device();

}  // namespace gyre::cuda
