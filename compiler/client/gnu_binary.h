// A kernel binary from the GNU toolchain. In place of a manifest it has the records that
// GYRE_KERNEL makes, in kernel-runtime/gnu/kernel.inc.
#pragma once

#include "compiler/client/elf_file.h"
#include "compiler/client/protocol.h"

namespace gyre::compiler {

bool is_gnu_binary(const ElfFile& elf);

// Throws InvalidBinary.
Manifest read_gnu_manifest(ElfFile& elf);

}  // namespace gyre::compiler
