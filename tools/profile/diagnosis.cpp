#include "tools/profile/diagnosis.h"

#include <algorithm>

#include "sim/model/semantics.h"

namespace gyre::profile {
namespace {

struct Kind {
  std::string_view name;
  std::string_view advice;
};

// clang-format off
constexpr Kind
    kIssue{"instruction issue", "The core is busy: only fewer instructions, or more lanes or cores, will help."},
    kDivergence{"divergence", "Lanes of a warp part at this branch. Let neighbouring work-items take the same way."},
    kPartialWarps{"partial warps", "Make the work-group's size a multiple of the lanes in a warp."},
    kLatency{"memory latency", "Too few accesses are on their way at once. Run more warps, or start independent loads earlier."},
    kBandwidth{"memory bandwidth", "Memory is saturated. Move fewer bytes, or reuse them from local memory."},
    kUncoalesced{"uncoalesced access", "Lanes access scattered addresses. Let neighbouring work-items access neighbouring words."},
    kConflicts{"bank conflicts", "Lanes access different words of one bank of local memory. Pad the array, or change the stride."},
    kContention{"contended atomics", "Lanes take turns at one word. Combine their values first."},
    kBarriers{"barriers", "Warps wait for the slowest of their group. Even out the work, or use smaller groups."},
    kDependencies{"dependencies", "Instructions wait for each other's results. Run more warps, or interleave independent work."},
    kDivision{"division", "The divider takes one warp at a time. Multiply by a reciprocal, or shift."},
    kSampling{"texture sampling", "The texture unit takes one lane a cycle. Take fewer samples."},
    kBranches{"branches", "Warps wait for their branches to be decided. Unroll, or run more warps."},
    kFetch{"instruction fetch", "Code is read from memory at each launch. Give a launch more work, or shrink the code."},
    kIdle{"too little work", "The cores have no warps to run. Launch more work-groups, or fewer and larger launches."};
// clang-format on

// A share of its bandwidth from which memory counts as saturated.
constexpr double kSaturated = 0.7;

class Ledger {
 public:
  Ledger(const Run& run, const Kernel& kernel)
      : lanes_(run.config.number("lanes")),
        saturated_(kernel.memory_bytes() >= kSaturated * run.bandwidth() * kernel.cycles()) {}

  void enter(const Instruction& one) {
    using enum sim::Wait;
    const recording::Cost& cost = one.cost;
    const auto stalls = [&](sim::Wait wait) {
      return cost.stalls.at(static_cast<std::size_t>(wait));
    };
    charge(kIssue, one, cost.issued + cost.unpaired - cost.empty_lanes / lanes_);
    charge(kDivergence, one, cost.parted_lanes / lanes_);
    charge(kPartialWarps, one, cost.missing_lanes / lanes_);
    charge(kBarriers, one, stalls(Barrier));
    charge(kBranches, one, stalls(Control));
    charge(kFetch, one, stalls(Fetch));
    charge(kDependencies, one, stalls(Pairing));

    const double waits = stalls(Unit) + stalls(Dependency) + stalls(Miss);
    const spec::Unit unit = sim::encoding(one.op).unit;
    if (unit == spec::Unit::Memory) {
      enter_access(one, waits, stalls(Dependency));
    } else {
      charge(unit == spec::Unit::Divide    ? kDivision
             : unit == spec::Unit::Texture ? kSampling
                                           : kDependencies,
             one, waits);
    }
  }

  [[nodiscard]] std::vector<Cause> causes(double slots) const {
    std::vector<Cause> found;
    for (const auto& [kind, lines] : charged_) {
      double total = 0;
      for (const auto& [place, amount] : lines) total += amount;
      const auto worst =
          std::ranges::max_element(lines, {}, [](auto& line) { return line.second; });
      found.push_back({kind->name, kind->advice, total / slots, worst->first});
    }
    return found;
  }

 private:
  void charge(const Kind& kind, const Instruction& one, double slots) {
    if (slots > 0) charged_[&kind][one.place] += slots;
  }

  // Waits are shared between the cycles that an access needs and those that it takes beyond.
  void enter_access(const Instruction& one, double waits, double for_hits) {
    const recording::Cost& cost = one.cost;
    const bool local = 2 * cost.local_accesses > cost.accesses;
    const bool atomic = sim::access_of(one.op).kind > sim::Access::Kind::Store;
    // A row of words that is merely not aligned takes two cycles, and wastes no bytes.
    const bool scattered = cost.accesses > (local ? 1 : 2) * cost.least_accesses;
    const double needed = scattered ? 1.0 * cost.least_accesses / cost.accesses : 1;
    charge(atomic ? kContention : local ? kConflicts : kUncoalesced, one, waits * (1 - needed));
    const double in_pipeline = local ? waits : saturated_ ? 0 : for_hits;
    charge(kDependencies, one, in_pipeline * needed);
    charge(saturated_ ? kBandwidth : kLatency, one, (waits - in_pipeline) * needed);
  }

  double lanes_;
  bool saturated_;
  std::map<const Kind*, std::map<compiler::Place, double>> charged_;
};

}  // namespace

std::vector<Cause> diagnose(const Run& run, const Kernel& kernel) {
  Ledger ledger(run, kernel);
  for (const auto& [pc, one] : kernel.instructions) ledger.enter(one);
  const double slots = run.slots_per_cycle() * kernel.cycles();
  std::vector<Cause> causes = ledger.causes(slots);
  causes.push_back({kIdle.name, kIdle.advice, kernel.totals.idle_slots / slots, std::nullopt});
  std::ranges::sort(causes, {},
                    [](const Cause& cause) { return std::pair(-cause.share, cause.name); });
  return causes;
}

}  // namespace gyre::profile
