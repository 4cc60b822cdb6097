// Runs LLVM's RISC-V back end, with our own scheduling, block order and kernel entry and exit.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "compiler/ir.h"

namespace gyre::compiler {

struct Frame {
  std::uint64_t size{};
  std::set<std::string> callees;  // With a call through a pointer, all that it might reach.
};

// By the name of the function.
using Frames = std::map<std::string, Frame>;

// Returns an ELF object with a section per function, and adds the functions to `frames`.
// What the machine cannot do, such as adding doubles, calls `__gyre_NAME` for libgcc's `__NAME`.
std::string generate_code(llvm::Module& module, Frames& frames);

// Sets LLVM's global options. Call it once, before any other use of LLVM.
void configure_llvm();

}  // namespace gyre::compiler
