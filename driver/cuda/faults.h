// What a fault on the device means to a CUDA program.
#pragma once

#include "driver/core/device.h"
#include "driver/core/errors.h"
#include "driver/cuda/include/driver_types.h"
#include "driver/cuda/programs.h"

namespace gyre::cuda {

// Says on standard error what has happened, and returns CUDA's code for it.
cudaError_t report_fault(driver::Device& device, const Program& program,
                         const driver::LaunchFault& fault);

}  // namespace gyre::cuda
