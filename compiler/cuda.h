// The CUDA front end. `gyre cc` has run Clang, aimed at 64-bit SPIR-V, and this takes its bitcode.
#pragma once

#include <memory>

#include "compiler/client/compile.h"
#include "compiler/ir.h"

namespace gyre::compiler {

// Throws BuildError, which names any feature that the kernels use and Gyre lacks.
std::unique_ptr<llvm::Module> translate_cuda(const Request& request, llvm::LLVMContext& context);

// Reads `blockIdx * blockDim + threadIdx` from the CSR that holds it. It has to come after
// inlining, and before the sum is rearranged.
void fold_global_ids(llvm::Function& function);

}  // namespace gyre::compiler
