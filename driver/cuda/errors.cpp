#include "driver/cuda/errors.h"

#include <fmt/core.h>

#include <atomic>

#include "driver/core/errors.h"

namespace gyre::cuda {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> device_fault = cudaSuccess;
std::atomic<cudaError_t> seen_fault = cudaSuccess;

struct ErrorText {
  cudaError_t code;
  const char* name;
  const char* description;
};

ErrorText text_of(cudaError_t code) {
#define GYRE_ROW(name, number, description) ErrorText{cuda##name, "cuda" #name, description},
  for (const ErrorText& row : {GYRE_CUDA_ERRORS(GYRE_ROW)}) {
    if (row.code == code) return row;
  }
#undef GYRE_ROW
  return {code, "unrecognized error code", "unrecognized error code"};
}

cudaError_t explained(const std::exception& error, cudaError_t code) {
  fmt::print(stderr, "gyre: {}\n", error.what());
  return code;
}

}  // namespace

cudaError_t attempt(const std::function<void()>& work) {
  try {
    work();
    return cudaSuccess;
  } catch (const Error& error) {
    return last_error = error.code;
  } catch (const driver::OutOfDeviceMemory&) {
    return last_error = cudaErrorMemoryAllocation;
  } catch (const std::bad_alloc&) {
    return last_error = cudaErrorMemoryAllocation;
  } catch (const driver::KernelTooLarge& error) {
    return last_error = explained(error, cudaErrorLaunchOutOfResources);
  } catch (const std::exception& error) {
    return last_error = explained(error, cudaErrorInitializationError);
  }
}

void set_device_fault(cudaError_t code) {
  device_fault = code;
  if (code == cudaSuccess) seen_fault = last_error = code;
}

bool device_has_fault() { return device_fault != cudaSuccess; }

void check_device() {
  if (device_has_fault()) throw Error{seen_fault = device_fault.load()};
}

}  // namespace gyre::cuda

using namespace gyre::cuda;

cudaError_t cudaPeekAtLastError() {
  return seen_fault != cudaSuccess ? seen_fault.load() : last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).description; }
