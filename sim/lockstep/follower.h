// Follows one launch through the RTL's trace, stepping each thread as the RTL issues it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/lockstep/ordering.h"
#include "sim/lockstep/shadow.h"
#include "sim/lockstep/thread.h"
#include "sim/lockstep/trace.h"
#include "sim/model/stopped.h"

namespace gyre::sim {

class Follower : public TraceSink, public Stopped {
 public:
  Follower(const Shape& shape, const Registers& registers, const Memory& memory);

  void warp_started(WarpSlot slot, Id group_id, unsigned warp_id, LaneMask lanes) override;
  void executed(WarpSlot slot, Word pc, Word bits, LaneMask lanes,
                std::array<LaneWords, 3> sources) override;
  void written_back(WarpSlot slot, unsigned reg, LaneMask lanes, LaneWords values) override;
  void ordered(unsigned core, Word address) override;
  void performed(unsigned core, Word address, unsigned byte_mask, bool atomic, Word value) override;

  [[nodiscard]] std::size_t size() const override { return warps_.size() * launch_.shape.lanes; }
  [[nodiscard]] std::optional<ThreadState> thread(std::size_t index) const override;
  Word& reg(std::size_t index, unsigned number) override;
  std::byte* byte(std::size_t index, Word address) override;

  void about_to_write(Word address, std::uint64_t byte_mask);
  void check_end() const;

 private:
  struct Group {
    Word live_threads{};  // Those that have not started yet, too.
    Word started_warps{};
    Word at_barrier{};
    std::uint64_t barriers_passed{};
    Words local;
  };

  struct Warp {
    Group* group{};
    Id group_id{};
    Word first_index{};
    LaneMask live{};
    std::vector<Thread> threads;
  };

  struct ExpectedFault {
    Origin origin;
    spec::Fault cause;
  };

  Warp& warp_at(WarpSlot slot);
  [[nodiscard]] bool is_stack(Word address) const;
  void check_issue(Warp& warp, unsigned lane, Word pc, Word bits);
  void step(Warp& warp, unsigned core, unsigned lane, const Instruction& in, LaneMask lanes);
  void step_collective(Warp& warp, const Instruction& in, Word pc, LaneMask lanes);
  void step_branch(Thread& thread, const Instruction& in);
  void step_texture(Thread& thread, const Instruction& in);
  void step_memory(Warp& warp, unsigned core, Thread& thread, const Instruction& in);
  Value& word_at(Warp& warp, Thread& thread, Word address);
  void access_in_order(Value& word, Thread& thread, const Instruction& in, Word address);
  void access_between_cores(const Request& request, Thread& thread, const Instruction& in);

  Launch launch_;
  const Memory& memory_;
  Word stacks_start_;
  Shadow shadow_;
  Ordering ordering_;
  std::map<Id, Group> groups_;
  std::vector<Warp> warps_;
  Time now_ = 0;
  // The RTL stops soon after an access that faults, and what it does until then is not checked.
  std::optional<ExpectedFault> fault_;
};

}  // namespace gyre::sim
