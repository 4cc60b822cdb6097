// Numbers such as null and -1 that CUDA programs keep in pointers. No global, private or local
// address lies this close to 0, so host and device leave them as they are.
#pragma once

#include <cstdint>

#include "spec/spec.h"

namespace gyre::compiler {

// A number is small if, with the bias added, it is below the count.
inline constexpr std::uint32_t kSmallNumberBias = spec::kArgumentsSize;
inline constexpr std::uint32_t kSmallNumberCount = kSmallNumberBias + spec::kProgramStart;

}  // namespace gyre::compiler
