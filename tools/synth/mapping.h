// Maps the GPU's logic to the ECP5's cells. It follows Yosys's synth_ecp5, but gives ABC a truer
// picture of the delays, and has it work harder on the longest paths.
#pragma once

#include <filesystem>
#include <string>

namespace gyre::synth {

// Yosys commands for a design whose RAMs are mapped already. They read files that this writes in
// `folder`. `synth` is the synth_ecp5 command with its options.
std::string map_logic(const std::string& synth, bool is_flat, const std::filesystem::path& folder);

}  // namespace gyre::synth
