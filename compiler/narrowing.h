// Fits code with 64-bit pointers to the machine, and keeps the layout that it shares with the host.
#pragma once

#include <cstdint>

#include "compiler/ir.h"

namespace gyre::compiler {

// Afterwards the module means the same under a layout with 32-bit pointers. A pointer in memory or
// in an integer still has 64 bits, the high half of which is `high` unless the pointer is null.
void narrow_pointers(llvm::Module& module, std::uint32_t high);

}  // namespace gyre::compiler
