// The forms in which a profile is given out. docs/tools.md describes them.
#pragma once

#include <string>

#include "tools/profile/kernels.h"

namespace gyre::profile {

std::string summary(const Run& run);

std::string data(const Run& run);  // As JSON.
std::string page(const Run& run);

std::string perfetto_trace(const Run& run);
std::string instruction_table(const Run& run);
std::string request_table(const Run& run);

}  // namespace gyre::profile
