#include "tools/profile/kernels.h"

#include <algorithm>
#include <bit>

#include "compiler/client/binary.h"
#include "driver/inspect/folder.h"

namespace gyre::profile {
namespace {

struct Code {
  explicit Code(const std::filesystem::path& file)
      : binary(compiler::read_binary(read_bytes(file))), map(binary.file) {}

  compiler::Binary binary;
  compiler::SourceMap map;
};

void add(recording::Cost& sum, const recording::Cost& cost) {
  using Counts = std::array<std::uint64_t, sizeof cost / sizeof cost.pc>;
  auto counts = std::bit_cast<Counts>(sum);
  std::ranges::transform(counts, std::bit_cast<Counts>(cost), counts.begin(), std::plus());
  sum = std::bit_cast<recording::Cost>(counts);
  sum.pc = cost.pc;
}

void add(Kernel& kernel, const recording::Launch& launch, const Code& code) {
  recording::Totals& sum = kernel.totals;
  if (kernel.launches++ == 0) {
    sum = launch.totals;
  } else {
    std::ranges::transform(sum.counters, launch.totals.counters, sum.counters.begin(), std::plus());
    sum.idle_slots += launch.totals.idle_slots;
    sum.resident_warps += launch.totals.resident_warps;
  }
  for (const recording::Cost& cost : launch.costs) {
    const auto [entry, is_new] = kernel.instructions.try_emplace(cost.pc);
    if (is_new) {
      const sim::Word bits = code.binary.word_at(cost.pc);
      entry->second = {
          sim::decode(bits).op, sim::disassemble(bits, cost.pc), code.map.at(cost.pc), {}};
    }
    recording::Cost& total = entry->second.cost;
    add(total, cost);
    // Lanes can share a word, and a load of an argument takes no access at all.
    total.least_accesses = std::min(total.least_accesses, total.accesses);
  }
}

}  // namespace

std::uint64_t Kernel::flops() const {
  using spec::Op;
  std::uint64_t total = 0;
  for (const auto& [pc, one] : instructions) {
    if (one.op >= Op::FmaddS && one.op <= Op::FsqrtS) {
      total += one.cost.lanes * (one.op <= Op::FnmaddS ? 2 : 1);
    }
  }
  return total;
}

std::vector<std::pair<std::string_view, std::uint64_t>> Kernel::slots() const {
  recording::Cost sum{};
  for (const auto& [pc, one] : instructions) add(sum, one.cost);
  sum.stalls[static_cast<std::size_t>(sim::Wait::Pairing)] += sum.unpaired;
  std::vector<std::pair<std::string_view, std::uint64_t>> named{{"issued", sum.issued}};
  for (unsigned wait = 0; wait < sim::kWaits; ++wait)
    named.emplace_back(kWaitNames[wait], sum.stalls[wait]);
  named.emplace_back("idle", totals.idle_slots);
  return named;
}

std::uint64_t Run::cycles() const {
  std::uint64_t total = 0;
  for (const Kernel& kernel : kernels) total += kernel.cycles();
  return total;
}

Run read_run(const std::filesystem::path& folder) {
  Run run{.config = {},
          .launches = recording::read(folder),
          .kernel_of = {},
          .kernels = {},
          .sources = {}};
  if (run.launches.empty()) return run;
  run.config = Config::load(folder / recording::kConfigFile);
  std::map<std::string, Code> binaries;
  std::map<std::pair<std::string, std::string>, std::size_t> indices;
  for (const recording::Launch& launch : run.launches) {
    const auto [index, is_new] =
        indices.try_emplace({launch.binary, launch.kernel}, indices.size());
    if (is_new) run.kernels.push_back({launch.kernel});
    run.kernel_of.push_back(index->second);
    add(run.kernels[index->second], launch,
        binaries.try_emplace(launch.binary, folder / launch.binary).first->second);
  }
  for (const Kernel& kernel : run.kernels) {
    for (const auto& [pc, one] : kernel.instructions) {
      const auto [source, is_new] = run.sources.try_emplace(one.place.file);
      if (is_new && one.place.line != 0)
        source->second = driver::source_lines(folder, one.place.file);
    }
  }
  return run;
}

}  // namespace gyre::profile
