// `gyre profile`: runs a program with the profiler in its driver, and reports what that recorded.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "spec/options.h"

namespace gyre::profile {

// An empty path is a file that is not wanted.
struct Outputs {
  std::filesystem::path page, json, perfetto, waves, instructions, requests;
  std::optional<Interval> window;
};

int run(DeviceOptions device, const std::vector<std::string>& program, const Outputs& outputs);

}  // namespace gyre::profile
