// The C library's mathematics, from OpenCL's built-ins.
#pragma once

#include "compiler/ir.h"

namespace gyre::compiler {

// Redirects calls such as `sinf`, and those of LLVM's intrinsics that the back end would make such.
void call_builtins_for_maths(llvm::Module& module);

}  // namespace gyre::compiler
