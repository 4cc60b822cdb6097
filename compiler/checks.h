// Prepares a program for the sanitizer, with the hints of client/hints.h.
#pragma once

#include "compiler/ir.h"

namespace gyre::compiler {

// Before inlining: makes all synchronisation show in the code, and has each function that takes a
// pointer inlined, so that the pointer's origin will.
void expose_synchronisation(llvm::Module& module);

// After inlining: says before each access what it must stay inside.
void hint_bounds(llvm::Function& function);

}  // namespace gyre::compiler
