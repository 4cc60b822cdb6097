// Gives each launch a follower of its own.
#include "sim/lockstep/lockstep.h"

#include <optional>

#include "sim/lockstep/follower.h"

namespace gyre::sim {
namespace {

class Checker : public Lockstep {
 public:
  explicit Checker(const Config& config) : shape_(config) {}

  void launch_started(const Registers& registers, const Memory& memory) override {
    follower_.emplace(shape_, registers, memory);
  }

  void launch_ended(bool faulted) override {
    if (!faulted) follower().check_end();
    follower_.reset();
  }

  Stopped& threads() override { return follower(); }

  void about_to_write(Word address, std::uint64_t byte_mask) override {
    follower().about_to_write(address, byte_mask);
  }

  void warp_started(WarpSlot slot, Id group_id, unsigned warp_id, LaneMask lanes) override {
    follower().warp_started(slot, group_id, warp_id, lanes);
  }

  void executed(WarpSlot slot, Word pc, Word instruction, LaneMask lanes,
                std::array<LaneWords, 3> sources) override {
    follower().executed(slot, pc, instruction, lanes, sources);
  }

  void written_back(WarpSlot slot, unsigned reg, LaneMask lanes, LaneWords values) override {
    follower().written_back(slot, reg, lanes, values);
  }

  void ordered(unsigned core, Word address) override { follower().ordered(core, address); }

  void performed(unsigned core, Word address, unsigned byte_mask, bool atomic,
                 Word value) override {
    follower().performed(core, address, byte_mask, atomic, value);
  }

 private:
  Follower& follower() {
    if (!follower_) differ("the RTL is at work outside a launch");
    return *follower_;
  }

  Shape shape_;
  std::optional<Follower> follower_;
};

}  // namespace

std::unique_ptr<Lockstep> make_lockstep(const Config& config) {
  return std::make_unique<Checker>(config);
}

}  // namespace gyre::sim
