// The kernels and variables of the program's source files, which register themselves at its start.
#pragma once

#include <memory>
#include <span>

#include "driver/core/launch.h"

namespace gyre::cuda {

struct Runtime;

// One source file's device code. It is linked and loaded when it is first used.
struct Program {
  std::span<const std::byte> object;
  std::shared_ptr<driver::Module> module{};
  std::uint32_t offset{};  // From an address in the program window to the same bytes in memory.
};

// Who can use a pointer to a variable.
enum class Reach : std::uint8_t { Host, Kernels };

// Both take the address of the host's stand-in, and throw if it stands for no such thing.
struct LoadedKernel {
  const Program& program;
  const compiler::Kernel& code;
};
LoadedKernel find_kernel(Runtime& runtime, const void* stand_in);
std::span<std::byte> find_variable(Runtime& runtime, const void* stand_in,
                                   Reach reach = Reach::Host);

// Variables start afresh when they are next used.
void unload_programs();

}  // namespace gyre::cuda
