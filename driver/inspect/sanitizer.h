// `gyre check`: follows each access and barrier of the model.
//
// Two accesses race unless something orders them: a barrier of their work-group that covers their
// kind of memory, a vote or shuffle of their warp, or a fence in the first one's group and an
// atomic operation in the second one's, both after the first access.
#pragma once

#include <unordered_map>

#include "driver/core/inspector.h"
#include "driver/inspect/bounds.h"
#include "driver/inspect/findings.h"
#include "driver/inspect/shadow.h"
#include "sim/model/monitor.h"

namespace gyre::driver {

class Sanitizer final : public Inspector, public sim::Monitor {
 public:
  Sanitizer(const DeviceOptions& options, Allocator& allocator);

  void attach(sim::Attachments& to) override { to.monitor = this; }
  void launch_starts(const Launch& launch) override;
  void launch_ended(const LaunchRecord& record, const std::string& fault) override;
  void misused(const std::string& how) override { findings_.report(how, how); }

  void batch_started(sim::Batch& batch) override;
  void before(sim::Batch& batch) override;
  void barrier_opens(sim::Batch& batch, std::span<const sim::Slice> slices) override;

 private:
  using Time = std::uint32_t;
  using Word = sim::Word;

  // What is kept of every work-group of the launch.
  struct Past {
    sim::Id first_item;
    sim::Id size;
    Time fenced = 0;
  };

  struct Group {
    std::uint32_t number{};
    Word barrier_flags = ~0U;
    Time local_barrier = 0;
    Time global_barrier = 0;
    Time fenced = 0;  // For its own threads alone.
    Time acquired = 0;
    bool copies = false;
    std::array<Time, 32> warp_met{};
    ShadowMemory local{};
  };

  // One work-item's access.
  struct Event {
    Group& group;
    Touch touch;
    sim::Access access;
    bool is_local;
  };

  Group& group_of(const sim::Slice& slice) { return (*groups_)[batch_->group_of(slice)]; }
  std::uint32_t thread_of(const sim::Slice& slice, unsigned lane);
  Word blamed_pc(const sim::Slice& slice);
  void take_hint(const sim::Step& step, const sim::Slice& slice);
  void check_accesses(const sim::Step& step, const sim::Slice& slice);
  void check_cell(const Event& event, Cell& cell, Word value);
  [[nodiscard]] bool is_ordered(const Touch& earlier, const Event& event) const;
  void report(const Trespass& trespass, unsigned bytes, const sim::Slice& slice, unsigned lane);
  void report_race(const Event& event, const Touch& earlier, bool earlier_writes);
  [[nodiscard]] std::string item_text(std::uint32_t thread) const;

  Findings findings_;
  BoundsChecker bounds_;
  unsigned lanes_;
  Time now_ = 0;
  std::uint32_t instructions_ = 0;
  ShadowMemory global_;
  std::vector<Past> past_;
  std::unordered_map<const sim::Batch*, std::vector<Group>> batches_;
  const sim::Batch* batch_ = nullptr;     // The one at work,
  std::vector<Group>* groups_ = nullptr;  // and its groups.
};

}  // namespace gyre::driver
