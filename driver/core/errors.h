// What the driver's core throws. Each API turns these into its own codes.
#pragma once

#include <stdexcept>
#include <string>

#include "spec/spec.h"

namespace gyre::driver {

struct OutOfDeviceMemory : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The kernel needs more local or private memory than the device has.
struct KernelTooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The device stopped a launch. The message gives the cause, kernel, PC and work-item.
struct LaunchFault : std::runtime_error {
  LaunchFault(spec::Fault fault, const std::string& message)
      : runtime_error(message), cause(fault) {}
  spec::Fault cause;
};

}  // namespace gyre::driver
