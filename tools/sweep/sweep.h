// `gyre sweep`: one program on the cross product of some keys' values.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "spec/options.h"

namespace gyre::sweep {

struct Options {
  std::vector<std::string> varied;  // Each as KEY=A,B,...
  std::filesystem::path table;
  unsigned jobs = 1;
  bool area = false;
  bool slurm = false;
};

// Returns 1 if a point failed.
int run(const DeviceOptions& base, const std::vector<std::string>& program, const Options& options);

}  // namespace gyre::sweep
