// CUDA's votes and shuffles, at which the lanes of a mask meet even from different places in the
// source. The machine's lanes meet only at one instruction.
#pragma once

#include "compiler/ir.h"

namespace gyre::compiler {

// Their parameters are (mask, predicate) and (mask, value, lane).
inline constexpr const char* kMeetBallot = "__machine_meet_ballot";
inline constexpr const char* kMeetShuffle = "__machine_meet_shuffle";

// After optimising. Where every lane passes the calls in one order, each becomes instructions.
// The others share a function.
void lower_meetings(llvm::Module& module);

}  // namespace gyre::compiler
