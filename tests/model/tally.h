// Counts a launch's events from outside the RTL, to check the RTL's own counters.
// It throws if they cease: a cycle limit cannot stop a launch that waits for a lost access.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/rtl/harness/probe.h"
#include "spec/config.h"
#include "tests/model/kernel.h"

namespace gyre::test {

class Tally : public sim::Probe {
 public:
  explicit Tally(const Config& config);
  virtual ~Tally() = default;

  void start(const Kernel& kernel);
  // The first counter that disagrees, after a launch without a fault.
  [[nodiscard]] std::optional<std::string> difference(const Result& result) const;

  void issued(sim::WarpSlot slot, Word pc, sim::LaneMask lanes, unsigned reg) override;
  void written_back(sim::WarpSlot /*slot*/, unsigned /*reg*/, sim::LaneMask /*lanes*/) override {}
  void accessed(sim::WarpSlot slot, Word pc, Word address, sim::LaneMask lanes) override;
  void cycle_ended(unsigned core, const sim::CoreState& state) override;
  void requested(Word address, unsigned bytes, bool write, unsigned latency) override;
  [[nodiscard]] const char* waves() const override { return nullptr; }
  [[nodiscard]] std::uint64_t now() const override { return 0; }

 private:
  [[nodiscard]] spec::Op op_at(Word pc) const;
  Word& count(spec::Counter counter) { return counts_.at(static_cast<std::size_t>(counter)); }

  Word issue_width_;
  Word patience_;  // Cycles without an instruction or a request to memory.
  Word quiet_cycles_{};
  Word code_start_{};
  std::vector<spec::Op> ops_;
  std::vector<Word> issued_;  // By each core, in this cycle.
  Counters counts_{};
};

}  // namespace gyre::test
