// Names what a kernel's issue slots were spent on or lost to, and the source line behind each
// cause.
#pragma once

#include <optional>

#include "tools/profile/kernels.h"

namespace gyre::profile {

struct Cause {
  std::string_view name;
  std::string_view advice;
  double share;                          // Of the slots.
  std::optional<compiler::Place> place;  // The line with most of it.
};

// The largest first, which is the bottleneck. The shares add up to 1.
std::vector<Cause> diagnose(const Run& run, const Kernel& kernel);

}  // namespace gyre::profile
