// What an API hands to the device to run.
#pragma once

#include <memory>
#include <vector>

#include "compiler/client/binary.h"
#include "driver/core/allocator.h"
#include "driver/core/arguments.h"
#include "driver/core/range.h"
#include "support/hash.h"

namespace gyre::driver {

// A kernel binary. It goes to the device with its first launch, and its variables then last.
class Module {
 public:
  explicit Module(compiler::Binary binary)
      : binary_(std::move(binary)), hash_(Hash().add(binary_.image).hex()) {}
  [[nodiscard]] const compiler::Binary& binary() const { return binary_; }
  [[nodiscard]] const std::string& hash() const { return hash_; }

 private:
  friend class Device;
  compiler::Binary binary_;
  std::string hash_;
  Allocation memory_;
};

struct Launch {
  std::shared_ptr<Module> module;
  const compiler::Kernel* kernel;  // One of the module's.
  Arguments arguments;
  Range range;
};

}  // namespace gyre::driver
