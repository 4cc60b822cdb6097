// What a build for `gyre check` tells the sanitizer. These are instructions that write x0, which
// RISC-V leaves to custom use and the hardware ignores:
//
//   slti x0, x0, ACCESS; slt x0, ARGUMENT, POINTER   an access through one of the kernel's pointers
//   slti x0, x0, ACCESS; sltu x0, OFFSET, SIZE       an access to an array of a known size
//   sltiu x0, FLAGS, 0                               the fence flags of the next barrier
//   sltiu x0, x0, NOTE                               one of the notes below
#pragma once

#include <cstdint>

namespace gyre::compiler {

enum class Note : std::uint8_t {
  GroupFence = 1,  // Within a core, a fence takes no instruction.
  CopyStarts,  // The loads up to the next note move bytes that the source need not have written.
  CopyEnds,
};

struct HintedAccess {
  static constexpr std::uint32_t kMostBytes = 255;

  std::uint32_t bytes : 8;
  std::uint32_t writes : 1;
  std::uint32_t space : 2;  // Private, global, constant or local.
  std::uint32_t spare : 21;
};

}  // namespace gyre::compiler
