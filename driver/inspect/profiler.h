// `gyre profile`: charges each issue slot of the RTL to an instruction.
//
// A cycle in which nothing issues goes to one of the waiting warps, drawn at random, and from there
// to the instruction that it waits for: the one whose result comes next, the head of the full
// queue, or its last branch or barrier.
#pragma once

#include <random>

#include "driver/core/inspector.h"
#include "driver/inspect/recording.h"
#include "sim/model/instruction.h"

namespace gyre::driver {

class Profiler final : public Inspector, public sim::Probe {
 public:
  explicit Profiler(const DeviceOptions& options);

  void attach(sim::Attachments& to) override;
  void launch_starts(const Launch& launch) override;
  void launch_ended(const LaunchRecord& record, const std::string& fault) override;

  void issued(sim::WarpSlot slot, std::uint32_t pc, sim::LaneMask lanes, unsigned reg) override;
  void written_back(sim::WarpSlot slot, unsigned reg, sim::LaneMask lanes) override;
  void accessed(sim::WarpSlot slot, std::uint32_t pc, std::uint32_t address,
                sim::LaneMask lanes) override;
  void cycle_ended(unsigned core, const sim::CoreState& state) override;
  void requested(std::uint32_t address, unsigned bytes, bool write, unsigned latency) override;
  [[nodiscard]] const char* waves() const override;
  [[nodiscard]] std::uint64_t now() const override { return now_; }

 private:
  static constexpr std::size_t kNoEvent = SIZE_MAX;

  struct Result {
    std::uint32_t pc = 0;
    sim::LaneMask lanes = 0;  // Still to come.
    std::size_t issue = kNoEvent;
  };

  struct Warp {
    std::uint32_t pc = 0;  // Of its last instruction.
    sim::LaneMask lanes = 0;
    sim::LaneMask started = 0;                // The lanes of its first,
    sim::LaneMask parted = 0;                 // and those of them that the last left out.
    std::array<std::uint32_t, 32> left_at{};  // For each lane, the instruction that left it behind.
    std::array<Result, sim::kNoRegister> results{};
    std::array<std::uint64_t, sim::kWaits> uncharged{};  // Slots, until its next result comes.
    std::size_t stall = kNoEvent;
  };

  struct Core {
    std::vector<Warp> warps;
    std::vector<unsigned> issuing{};  // This cycle's warps.
    std::uint32_t unit_pc = 0;        // The last division or sample.
    std::uint32_t resident = 0;
  };

  [[nodiscard]] std::size_t index_of(std::uint32_t pc) const;
  recording::Cost& cost_at(std::uint32_t pc);
  const sim::Instruction& instruction_at(std::uint32_t pc);
  [[nodiscard]] bool traces() const { return options_.window.holds(now_); }
  void charge_issue(Core& core);
  void charge_stall(Core& core, const sim::CoreState& state);
  void charge(Warp& warp, sim::Wait reason, std::uint32_t pc);
  void settle(Warp& warp, std::uint32_t pc);
  void trace_stalls(unsigned core, const sim::CoreState& state);

  const DeviceOptions& options_;
  const unsigned lanes_;
  const unsigned width_;
  const unsigned row_words_;
  std::shared_ptr<Module> module_;
  std::vector<std::optional<sim::Instruction>> decoded_;
  std::vector<std::uint32_t> cost_index_;  // For each instruction, one past its place in `costs`.
  recording::Launch launch_{};
  std::vector<Core> cores_;
  std::uint32_t entry_ = 0;
  std::uint64_t cores_ended_ = 0;
  bool running_ = false;
  std::uint64_t now_ = 0;
  std::minstd_rand dice_;
};

}  // namespace gyre::driver
