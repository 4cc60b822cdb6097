// A profiled run, with the launches of each kernel added up.
#pragma once

#include <map>

#include "compiler/client/source_map.h"
#include "driver/inspect/recording.h"
#include "sim/model/instruction.h"
#include "spec/config.h"

namespace gyre::profile {

inline constexpr auto kWaitNames = std::to_array<std::string_view>(
    {"pairing", "unit", "dependency", "control", "fetch", "miss", "barrier"});

struct Instruction {
  spec::Op op;
  std::string text;
  compiler::Place place;
  recording::Cost cost;
};

struct Kernel {
  std::string name;
  std::size_t launches = 0;
  recording::Totals totals{};                           // Its sizes are those of the first launch.
  std::map<std::uint32_t, Instruction> instructions{};  // Those that ran, by PC.

  [[nodiscard]] std::uint64_t count(spec::Counter counter) const {
    return totals.counters.at(static_cast<std::size_t>(counter));
  }
  [[nodiscard]] std::uint64_t cycles() const { return count(spec::Counter::Cycles); }
  [[nodiscard]] std::uint64_t memory_bytes() const {
    return count(spec::Counter::MemoryReadBytes) + count(spec::Counter::MemoryWriteBytes);
  }
  [[nodiscard]] std::uint64_t flops() const;
  // What became of the issue slots, by name.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::uint64_t>> slots() const;
};

struct Run {
  Config config;
  std::vector<recording::Launch> launches;
  std::vector<std::size_t> kernel_of;  // For each launch.
  std::vector<Kernel> kernels;
  std::map<std::string, std::vector<std::string>> sources;  // The lines of each file.

  [[nodiscard]] std::uint64_t cycles() const;
  [[nodiscard]] double slots_per_cycle() const {
    return config.number("cores") * config.number("issue_width");
  }
  // Bytes a cycle that both memory and the port to it can move.
  [[nodiscard]] double bandwidth() const {
    return std::min(config.number("memory.bytes_per_cycle"), config.row_bytes());
  }
};

Run read_run(const std::filesystem::path& folder);

}  // namespace gyre::profile
