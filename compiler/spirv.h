// The SPIR-V front end: the Khronos translator, as a process of its own.
#pragma once

#include <memory>

#include "compiler/client/compile.h"
#include "compiler/ir.h"

namespace gyre::compiler {

// Throws BuildError.
std::unique_ptr<llvm::Module> translate_spirv(const Request& request, llvm::LLVMContext& context);

}  // namespace gyre::compiler
