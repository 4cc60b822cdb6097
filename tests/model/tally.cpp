#include "tests/model/tally.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "sim/model/semantics.h"

namespace gyre::test {
namespace {

using spec::Counter;

// The RTL learns the reason for a stall late, so it can misplace those at the ends of a launch.
constexpr Word kLateCycles = 3;

// `stall_idle` follows the reasons of sim::Wait.
Counter stall(unsigned reason) {
  return static_cast<Counter>(static_cast<unsigned>(Counter::StallPairing) + reason);
}

}  // namespace

Tally::Tally(const Config& config)
    : issue_width_(config.number("issue_width")),
      patience_(100'000 + 4 * config.number("memory.latency")),
      issued_(config.number("cores")) {}

void Tally::start(const Kernel& kernel) {
  code_start_ = kernel.place.code;
  ops_.clear();
  for (const Word bits : kernel.code) ops_.push_back(sim::decode(bits).op);
  std::ranges::fill(issued_, 0);
  counts_ = {};
  quiet_cycles_ = 0;
}

spec::Op Tally::op_at(Word pc) const {
  const Word index = (pc - code_start_) / 4;
  return index < ops_.size() ? ops_[index] : spec::Op::Illegal;
}

void Tally::issued(sim::WarpSlot slot, Word pc, sim::LaneMask lanes, unsigned /*reg*/) {
  quiet_cycles_ = 0;
  ++issued_.at(slot.core);
  ++count(Counter::WarpInstructions);
  if (op_at(pc) == spec::Op::GyTex) count(Counter::TextureSamples) += std::popcount(lanes);
}

// It cannot tell a hit from a miss, or an instruction's first access from its later ones.
void Tally::accessed(sim::WarpSlot /*slot*/, Word pc, Word address, sim::LaneMask /*lanes*/) {
  using enum sim::Access::Kind;
  const sim::Access::Kind kind = sim::access_of(op_at(pc)).kind;
  if (kind == Fence) return;
  if (sim::window_of(address) == sim::Window::Local) {
    ++count(Counter::LocalAccesses);
  } else if (kind != Store) {
    ++count(Counter::DcacheHits);
  }
}

void Tally::cycle_ended(unsigned core, const sim::CoreState& state) {
  Word explained = 0;
  for (unsigned reason = 0; reason < sim::kWaits; ++reason) {
    Word warps = state.waiting[reason];
    // Only a warp at a barrier may also be between two paths.
    if (sim::Wait(reason) == sim::Wait::Barrier) {
      warps &= ~state.waiting[static_cast<unsigned>(sim::Wait::Control)];
    }
    if ((warps & explained) != 0) throw std::runtime_error("a warp waits for two reasons at once");
    explained |= warps;
  }
  const auto reason = std::ranges::find_if(state.waiting, std::identity()) - state.waiting.begin();
  count(stall(reason)) += issue_width_ - std::exchange(issued_.at(core), 0);
  if (core != 0) return;
  ++count(Counter::Cycles);
  if (++quiet_cycles_ > patience_) {
    throw std::runtime_error(fmt::format("a hang: nothing has happened for {} cycles", patience_));
  }
}

void Tally::requested(Word /*address*/, unsigned bytes, bool write, unsigned /*latency*/) {
  quiet_cycles_ = 0;
  count(write ? Counter::MemoryWriteBytes : Counter::MemoryReadBytes) += bytes;
}

std::optional<std::string> Tally::difference(const Result& result) const {
  using enum Counter;
  struct Check {
    Counter counter;
    Word counted;
    Word leeway = 0;
  };
  std::vector<Check> checks{{DcacheHits, result[DcacheHits] + result[DcacheMisses]},
                            {LocalAccesses, result[LocalAccesses] + result[BankConflicts]}};
  for (const Counter counter :
       {Cycles, WarpInstructions, TextureSamples, MemoryReadBytes, MemoryWriteBytes}) {
    checks.push_back({counter, result[counter]});
  }
  const Word slots = issue_width_ * issued_.size();
  Word accounted = result[WarpInstructions];
  for (unsigned reason = 0; reason <= sim::kWaits; ++reason) {
    checks.push_back({stall(reason), result[stall(reason)], kLateCycles * slots});
    accounted += result[stall(reason)];
  }
  if (accounted != slots * result[Cycles]) {
    return fmt::format("the counters account for {} issue slots of {}", accounted,
                       slots * result[Cycles]);
  }
  for (const auto& [counter, counted, leeway] : checks) {
    const auto index = static_cast<std::size_t>(counter);
    if (std::max(counted, counts_[index]) - std::min(counted, counts_[index]) > leeway) {
      return fmt::format("the counters say {} for {}, and the probes {}", counted,
                         spec::kCounterNames[index], counts_[index]);
    }
  }
  return std::nullopt;
}

}  // namespace gyre::test
