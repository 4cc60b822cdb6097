// Rewrites the parts of the language that the RISC-V back end does not know.
#pragma once

#include "compiler/ir.h"

namespace gyre::compiler {

// Makes each `printf` a call that appends a record (see client/printf.h) to the launch's buffer.
void lower_printf(llvm::Module& module);

// Makes pointers of SPIR's opaque types, such as events.
void lower_opaque_types(llvm::Module& module);

// Removes address spaces from where debug information says that variables are.
void lower_debug_locations(llvm::Module& module);

// Casts the arguments and results of calls whose front end has other types than the built-in has.
void adapt_calls(llvm::Module& module);

// After optimising: CUDA's dynamic shared memory starts where the launch says.
void lower_dynamic_local(llvm::Module& module);

// Gives the work-group functions of the runtime a local array to meet in.
void lower_scratch(llvm::Module& module);

// Makes volatile and atomic loads of memory that other cores can write bypass the data cache.
void lower_coherent_loads(llvm::Function& function);

}  // namespace gyre::compiler
