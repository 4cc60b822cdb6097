// The subcommands that build for a Lattice ECP5. Each returns the exit status.
#pragma once

#include <filesystem>

#include "spec/config.h"
#include "tools/synth/flow.h"

namespace gyre::synth {

// `gyre synth`: writes the GPU's area, and perhaps its clock, as JSON, and prints them.
struct Measurement {
  Mapping mapping = Mapping::Whole;
  bool routes = false;
  int seed = 1;
  std::filesystem::path report{};
  std::filesystem::path netlist{};  // Or empty for none.
};
int measure(const Config& config, const Measurement& wanted);

// `gyre bitstream`: writes ulx3s.json, and ulx3s.bit only if it meets its clock.
int bitstream(const Config& config, int seed, const std::filesystem::path& folder);

// `gyre flash`: loads a bitstream into the FPGA, or into the flash memory that it starts from.
int flash(const std::filesystem::path& file, bool permanently);

}  // namespace gyre::synth
