// What the profiler leaves in its folder for `gyre profile`: each kernel binary under its hash, and
// a journal of the launches. Both sides are one build, so the journal holds plain structures.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/rtl/harness/probe.h"
#include "spec/counters.h"
#include "spec/spec.h"

namespace gyre::recording {

inline constexpr const char* kConfigFile = "config.toml";

// What one instruction did, and the issue slots that others lost through it.
struct Cost {
  std::uint64_t pc;
  std::uint64_t issued;
  std::uint64_t lanes;     // Active ones, summed.
  std::uint64_t unpaired;  // Slots that stayed empty beside it.
  // Lanes that sat out, times the slots of those cycles:
  std::uint64_t empty_lanes;    // in this instruction,
  std::uint64_t missing_lanes;  // in this one since the warp was never full,
  std::uint64_t parted_lanes;   // and in any, after this one had split their warp.
  std::array<std::uint64_t, sim::kWaits> stalls;
  std::uint64_t accesses;        // Cycles that it took in the data cache or in local memory,
  std::uint64_t least_accesses;  // the least that its lanes could have taken,
  std::uint64_t local_accesses;  // and those of the first that were local.
};

// The events below are those of the window. Cycles count through a process's launches on the RTL.
struct Issue {
  std::uint64_t cycle;
  std::uint32_t latency;  // Until its result is in the register file, or 0 without one.
  std::uint32_t pc;
  std::uint32_t lanes;
  std::uint16_t core;
  std::uint16_t warp;
};

// A warp waits for one reason.
struct Stall {
  std::uint64_t cycle;
  std::uint32_t cycles;
  std::uint8_t core;
  std::uint8_t warp;
  sim::Wait reason;
};

struct Request {
  std::uint64_t cycle;
  std::uint32_t address;
  std::uint32_t pc;       // 0 at the memory port,
  std::uint32_t lanes;    // and likewise.
  std::uint32_t latency;  // Only there.
  std::uint16_t bytes;
  std::uint8_t core;
  std::uint8_t warp;
  bool write;
};

struct Totals {
  std::uint64_t first_cycle;
  std::array<std::uint64_t, spec::kCounterNames.size()> counters;
  std::uint64_t idle_slots;
  std::uint64_t resident_warps;  // Summed over cycles and cores.
  std::uint64_t local_bytes;
  std::array<std::uint32_t, 3> range;
  std::array<std::uint32_t, 3> group;
  bool faulted;
};

struct Launch {
  std::string kernel;
  std::string binary;  // Its file.
  Totals totals;
  std::vector<Cost> costs;
  std::vector<Issue> issues;
  std::vector<Stall> stalls;
  std::vector<Request> requests;
};

void append(const std::filesystem::path& folder, const Launch& launch);
// Leaves out a last launch that was cut short.
std::vector<Launch> read(const std::filesystem::path& folder);

}  // namespace gyre::recording
