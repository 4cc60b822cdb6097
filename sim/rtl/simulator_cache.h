// Keeps one built simulator for each hardware source and set of RTL parameters.
#pragma once

#include "sim/rtl/harness/circuit.h"
#include "sim/rtl/simulator_build.h"
#include "spec/config.h"

namespace gyre::sim {

using CircuitFactory = decltype(&gyre_new_circuit);

// Builds the simulator unless it is cached. It stays loaded until the process ends.
void* load_simulator(Design design, const char* symbol);
CircuitFactory load_gpu(const Config& config, bool waves = false);

// Puts a simulator where a Gyre that is installed under `root` finds it.
void keep_simulator(const Config& config, const std::filesystem::path& root);

}  // namespace gyre::sim
