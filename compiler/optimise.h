// LLVM's optimiser, told what pays on a SIMT machine, with our own passes in their places.
#pragma once

#include "compiler/ir.h"

namespace gyre::compiler {

enum class Effort : std::uint8_t { None, ForDebugger, ForSanitizer, NoUnrolling, Full };

// Named metadata of a program that was built with -g. Others keep only their lines when optimised.
inline constexpr const char* kKeepsVariables = "gyre.keeps_variables";

void optimise(llvm::Module& module, Effort effort);

}  // namespace gyre::compiler
