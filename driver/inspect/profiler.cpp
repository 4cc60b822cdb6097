#include "driver/inspect/profiler.h"

#include <cstring>

#include "driver/core/rounding.h"
#include "sim/model/semantics.h"
#include "support/files.h"
#include "support/hash.h"

namespace gyre::driver {

using sim::Wait;

Profiler::Profiler(const DeviceOptions& options)
    : options_(options),
      lanes_(options.config.number("lanes")),
      width_(options.config.number("issue_width")),
      row_words_(options.config.row_bytes() / 4) {}

void Profiler::attach(sim::Attachments& to) {
  to.probe = this;
  to.waves = !options_.waves.empty();
  write_file(options_.folder / recording::kConfigFile, options_.config.to_toml());
}

void Profiler::launch_starts(const Launch& launch) {
  const compiler::Binary& binary = launch.module->binary();
  if (std::exchange(module_, launch.module) != launch.module) {
    launch_.binary = Hash().add(binary.file).hex();
    write_file(options_.folder / launch_.binary, binary.file);
    // The last entry stands for every address that holds no code.
    decoded_.assign((binary.read_only_end - spec::kProgramStart) / 4 + 1, std::nullopt);
    cost_index_.assign(decoded_.size(), 0);
  }
  launch_ = {launch.kernel->name, launch_.binary, {}, {}, {}, {}, {}};
  launch_.totals.first_cycle = now_;
  launch_.totals.local_bytes = launch.arguments.local_bytes();
  launch_.totals.range = launch.range.size;
  launch_.totals.group = launch.range.group;
  cores_.assign(options_.config.number("cores"),
                {std::vector<Warp>(options_.config.number("warps"))});
  entry_ = launch.kernel->entry;
  dice_.seed();
  running_ = true;
}

void Profiler::launch_ended(const LaunchRecord& record, const std::string& fault) {
  running_ = false;
  if (!record.count(spec::Counter::Cycles)) return;
  for (Core& core : cores_) {
    for (Warp& warp : core.warps) settle(warp, warp.pc);
  }
  for (const auto& [counter, count] : record.counters) {
    launch_.totals.counters.at(static_cast<std::size_t>(counter)) = count;
  }
  launch_.totals.faulted = !fault.empty();
  recording::append(options_.folder, launch_);
  for (const recording::Cost& cost : launch_.costs) cost_index_[index_of(cost.pc)] = 0;
}

std::size_t Profiler::index_of(std::uint32_t pc) const {
  return std::min<std::size_t>((pc - spec::kProgramStart) / 4, decoded_.size() - 1);
}

recording::Cost& Profiler::cost_at(std::uint32_t pc) {
  std::uint32_t& index = cost_index_[index_of(pc)];
  if (index == 0) {
    launch_.costs.emplace_back().pc = pc;
    index = launch_.costs.size();
  }
  return launch_.costs[index - 1];
}

const sim::Instruction& Profiler::instruction_at(std::uint32_t pc) {
  std::optional<sim::Instruction>& known = decoded_[index_of(pc)];
  if (!known) known = sim::decode(module_->binary().word_at(pc));
  return *known;
}

void Profiler::issued(sim::WarpSlot slot, std::uint32_t pc, sim::LaneMask lanes, unsigned reg) {
  Core& core = cores_[slot.core];
  Warp& warp = core.warps[slot.warp];
  if (warp.started == 0) warp.started = lanes;
  // Lanes that give way to another path sit out because of the branch that parted the two.
  const sim::LaneMask joining = lanes & warp.parted;
  const std::uint32_t branch = joining != 0 ? warp.left_at[std::countr_zero(joining)] : warp.pc;
  sim::for_each_lane(warp.lanes & ~lanes, [&](unsigned lane) { warp.left_at[lane] = branch; });
  warp.parted = warp.started & ~lanes;
  warp.pc = pc;
  warp.lanes = lanes;
  core.issuing.push_back(slot.warp);

  const sim::Instruction& in = instruction_at(pc);
  const spec::Unit unit = sim::encoding(in.op).unit;
  recording::Cost& cost = cost_at(pc);
  ++cost.issued;
  cost.lanes += std::popcount(lanes);
  if (unit == spec::Unit::Memory)
    cost.least_accesses += divide_up(std::popcount(lanes), row_words_);
  if (unit == spec::Unit::Divide || unit == spec::Unit::Texture) core.unit_pc = pc;
  if (reg != 0) warp.results[reg] = {pc, lanes, traces() ? launch_.issues.size() : kNoEvent};
  if (traces()) launch_.issues.emplace_back(now_, 0, pc, lanes, slot.core, slot.warp);
}

void Profiler::written_back(sim::WarpSlot slot, unsigned reg, sim::LaneMask lanes) {
  Warp& warp = cores_[slot.core].warps[slot.warp];
  Result& result = warp.results[reg];
  if (result.lanes == 0) return;
  result.lanes &= ~lanes;
  // Only an access can have missed.
  const bool loads = sim::encoding(instruction_at(result.pc).op).unit == spec::Unit::Memory;
  charge(warp, Wait::Dependency, result.pc);
  if (loads) charge(warp, Wait::Miss, result.pc);
  if (result.issue != kNoEvent) {
    recording::Issue& issue = launch_.issues[result.issue];
    issue.latency = now_ + 1 - issue.cycle;
  }
}

void Profiler::charge(Warp& warp, Wait reason, std::uint32_t pc) {
  const auto index = static_cast<std::size_t>(reason);
  if (warp.uncharged[index] != 0)
    cost_at(pc != 0 ? pc : entry_).stalls[index] += std::exchange(warp.uncharged[index], 0);
}

void Profiler::settle(Warp& warp, std::uint32_t pc) {
  for (const Wait reason : {Wait::Dependency, Wait::Miss}) charge(warp, reason, pc);
}

void Profiler::accessed(sim::WarpSlot slot, std::uint32_t pc, std::uint32_t address,
                        sim::LaneMask lanes) {
  recording::Cost& cost = cost_at(pc);
  ++cost.accesses;
  if (sim::window_of(address) == sim::Window::Local) ++cost.local_accesses;
  const sim::Access access = sim::access_of(instruction_at(pc).op);
  if (traces() && access.kind != sim::Access::Kind::Fence) {
    launch_.requests.emplace_back(now_, address, pc, lanes, 0, access.size * std::popcount(lanes),
                                  slot.core, slot.warp, access.writes());
  }
}

void Profiler::requested(std::uint32_t address, unsigned bytes, bool write, unsigned latency) {
  if (traces()) launch_.requests.emplace_back(now_, address, 0, 0, latency, bytes, 0, 0, write);
}

void Profiler::cycle_ended(unsigned core_number, const sim::CoreState& state) {
  Core& core = cores_[core_number];
  core.issuing.empty() ? charge_stall(core, state) : charge_issue(core);
  sim::for_each_lane(core.resident & ~state.resident, [&](unsigned gone) {
    Warp& warp = core.warps[gone];
    settle(warp, warp.pc);
    warp.pc = warp.lanes = warp.started = warp.parted = 0;
  });
  core.resident = state.resident;
  launch_.totals.resident_warps += std::popcount(state.resident);
  if (traces()) trace_stalls(core_number, state);
  if (++cores_ended_ % cores_.size() == 0) ++now_;
}

void Profiler::charge_issue(Core& core) {
  const unsigned slots = width_ / core.issuing.size();
  for (const unsigned number : core.issuing) {
    const Warp& warp = core.warps[number];
    recording::Cost& cost = cost_at(warp.pc);
    cost.unpaired += slots - 1;
    cost.empty_lanes += slots * (lanes_ - std::popcount(warp.lanes));
    cost.missing_lanes += slots * (lanes_ - std::popcount(warp.started));
    sim::for_each_lane(warp.parted,
                       [&](unsigned lane) { cost_at(warp.left_at[lane]).parted_lanes += slots; });
  }
  core.issuing.clear();
}

void Profiler::charge_stall(Core& core, const sim::CoreState& state) {
  unsigned waiting = 0;
  for (const std::uint32_t warps : state.waiting) waiting += std::popcount(warps);
  if (waiting == 0) {
    launch_.totals.idle_slots += width_;
    return;
  }
  std::size_t reason = 0;
  int drawn = static_cast<int>(dice_() % waiting);
  while (drawn >= std::popcount(state.waiting[reason]))
    drawn -= std::popcount(state.waiting[reason++]);
  std::uint32_t warps = state.waiting[reason];
  for (; drawn > 0; --drawn) warps &= warps - 1;

  Warp& warp = core.warps[std::countr_zero(warps)];
  const auto wait = static_cast<Wait>(reason);
  warp.uncharged[reason] += width_;
  if (wait == Wait::Dependency || wait == Wait::Miss) return;
  const std::uint32_t unit_pc =
      state.queue_full || core.unit_pc == 0 ? state.queue_pc : core.unit_pc;
  charge(warp, wait, wait == Wait::Unit ? unit_pc : warp.pc);
}

void Profiler::trace_stalls(unsigned core, const sim::CoreState& state) {
  for (unsigned reason = 0; reason < sim::kWaits; ++reason) {
    sim::for_each_lane(state.waiting[reason], [&](unsigned number) {
      std::size_t& last = cores_[core].warps[number].stall;
      const auto wait = static_cast<Wait>(reason);
      if (last == kNoEvent || launch_.stalls[last].reason != wait ||
          launch_.stalls[last].cycle + launch_.stalls[last].cycles != now_) {
        last = launch_.stalls.size();
        launch_.stalls.emplace_back(now_, 0, core, number, wait);
      }
      ++launch_.stalls[last].cycles;
    });
  }
}

const char* Profiler::waves() const {
  return running_ && traces() && !options_.waves.empty() ? options_.waves.c_str() : nullptr;
}

}  // namespace gyre::driver
