// What an API hands to the device to run.
#pragma once

#include <memory>
#include <vector>

#include "compiler/client/binary.h"
#include "driver/core/allocator.h"
#include "driver/core/arguments.h"
#include "driver/core/range.h"

namespace gyre::driver {

// A kernel binary. It goes to the device with its first launch, and its variables then last.
class Module {
 public:
  explicit Module(compiler::Binary binary) : binary_(std::move(binary)) {}
  [[nodiscard]] const compiler::Binary& binary() const { return binary_; }

 private:
  friend class Device;
  compiler::Binary binary_;
  Allocation memory_;
};

struct Launch {
  std::shared_ptr<Module> module;
  const compiler::Kernel* kernel;  // One of the module's.
  Arguments arguments;
  Range range;
};

}  // namespace gyre::driver
