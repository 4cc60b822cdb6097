// The device, as CUDA describes one.
#pragma once

#include "driver/core/device.h"
#include "driver/cuda/include/driver_types.h"

namespace gyre::cuda {

// Every thread has RISC-V's integer and floating-point registers, whatever its kernel needs.
inline constexpr int kThreadRegisters = 64;

cudaDeviceProp properties_of(const driver::Device& device);

}  // namespace gyre::cuda
