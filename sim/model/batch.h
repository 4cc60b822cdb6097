// Whole work-groups that run as one very wide warp: the threads at the lowest PC execute together.
// That gives the hardware's results because no result depends on how lanes are scheduled.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/model/launch.h"
#include "sim/model/program.h"
#include "sim/model/semantics.h"
#include "sim/model/simd.h"

namespace gyre::sim {

class Monitor;

struct Counts {
  std::uint64_t warp_instructions = 0;
  std::uint64_t thread_instructions = 0;
};

// A thread's place is its PC plus one of these states, so the least place is the one to run.
namespace place {
inline constexpr Word kResting = 1U << 28;  // Has looped for long, and lets the others run.
inline constexpr Word kVoting = 2U << 28;   // Waits for other lanes at a vote or shuffle.
inline constexpr Word kAtBarrier = 3U << 28;
inline constexpr Word kExited = 4U << 28;
inline constexpr Word kPcMask = kResting - 1;
}  // namespace place

// One row of a work-group's threads.
struct Slice {
  std::array<Row, kNoRegister + 1> registers;
  Row active;  // All ones for the threads on the running path.
  Row places;  // Of the others.
  Row fcsr;
  std::array<Row, 3> local_id;
  std::array<Reservation, kRowLanes> reservations;
  Word active_lanes;  // `active`, as a bit for each lane.
  Word first_index;   // Of lane 0, counting through the group.
  Id group;
  std::byte* stacks;  // Interleaved word by word.
  std::byte* local;

  [[gnu::always_inline]] void write(unsigned reg, auto of_lane) {
    merge(registers[reg], active, of_lane);
  }
  [[nodiscard]] unsigned first_lane() const { return std::countr_zero(active_lanes); }
};

// How far a byte is from the start of its window on the host.
constexpr Word host_offset(Word from_start, unsigned lane, bool interleaved) {
  return interleaved ? (from_start & ~3U) * kRowLanes + 4 * lane + (from_start & 3) : from_start;
}

class Batch {
 public:
  Batch(Simd simd, Monitor* monitor) : simd_(simd), monitor_(monitor) {}

  static std::uint64_t groups_per_batch(const Launch& launch);

  // A batch is started many times, to reuse its storage. The arguments outlive its run.
  void start(const Launch& launch, std::span<const Step> program, Memory& memory,
             std::uint64_t first_group);
  // Runs until all threads have exited, or until some have looped for long, and adds to `counts`.
  // Throws Fault, also when `counts` passes the launch's limit.
  void run(Counts& counts);
  [[nodiscard]] bool finished() const { return active_.empty(); }
  [[nodiscard]] unsigned live_warps() const;
  // Gives large stacks back to the host.
  void shrink();

  // For a monitor:
  [[nodiscard]] std::span<Slice> slices() const { return slices_; }
  [[nodiscard]] std::size_t group_of(const Slice& slice) const {
    return (&slice - slices_.data()) / slices_per_group_;
  }
  // Null where there is no code.
  [[nodiscard]] const Step* step_at(Word pc) const {
    const Word index = (pc - spec::kProgramStart) / 4;
    return index < program_.size() ? &program_[index] : nullptr;
  }
  [[nodiscard]] Word place_of(const Slice& slice, unsigned lane) const {
    return (slice.active_lanes >> lane & 1) != 0 ? pc_ : slice.places[lane];
  }
  // This thread alone executes the next instruction. It must not be waiting for others.
  void single_out(Slice& slice, unsigned lane);

  // For the handlers:
  [[nodiscard]] const Launch& launch() const { return *launch_; }
  [[nodiscard]] const Memory& memory() const { return *device_memory_; }
  [[nodiscard]] std::span<Slice* const> active() const { return active_; }
  [[nodiscard]] Word pc() const { return pc_; }
  // Where the valid part of a window starts on the host.
  [[nodiscard]] std::byte* window_start(const Slice& slice, Window window) const {
    if (window == Window::Private) return slice.stacks;
    if (window == Window::Local) return slice.local;
    return memory_ + (launch_->extent(window).in_memory - spec::kGlobalStart);
  }

  // One thread's byte on the host. The address is valid.
  [[nodiscard]] std::byte* locate(const Slice& slice, unsigned lane, Word address) const {
    const Window window = window_of(address);
    const Word from_start = address - launch_->extent(window).start;
    return window_start(slice, window) + host_offset(from_start, lane, window == Window::Private);
  }

  // The place that a jump leads to. Call it once for each instruction that jumps.
  Word place_after_jump(Word target) {
    if (target <= pc_) ++fatigue_;
    return target <= pc_ && fatigue_ >= kPatience ? target | place::kResting : target;
  }
  // A loop that looks for other threads' stores probably waits for them, and rests much sooner.
  void note_poll() { fatigue_ += kPatience / 4; }
  void move_to(Word place) { next_ = place; }
  // The handler has written each active thread's place.
  void scatter() { next_ = kScattered; }
  // These lanes have not executed the instruction after all.
  void discount(const Slice& slice, Word lanes);

  [[noreturn]] void fault(spec::Fault cause, const Slice& slice, unsigned lane,
                          Word address = 0) const;
  // Blames the first active thread.
  [[noreturn]] void fault(spec::Fault cause, Word address = 0) const;
  // The running path has got to an address that holds no code.
  [[noreturn]] void fault_at(Word pc);

 private:
  static constexpr std::uint64_t kPatience = 4096;  // Backward jumps.
  static constexpr Word kScattered = ~0U;

  void lay_out();
  void run_path();
  [[nodiscard]] unsigned count_warps(Word lanes) const;
  // Static, so that they can be compiled for each kind of SIMD.
  static void reset_threads(Batch& batch);
  static void choose_path(Batch& batch);
  static void wake(Batch& batch);

  Simd simd_;
  Monitor* monitor_;
  const Launch* launch_ = nullptr;
  std::span<const Step> program_;
  const Memory* device_memory_ = nullptr;
  std::byte* memory_ = nullptr;
  Counts* counts_ = nullptr;

  std::vector<Slice> storage_;
  std::span<Slice> slices_;
  unsigned slices_per_group_ = 0;
  Id laid_out_for_{};  // The group size that the local ids are for.
  LazyBytes stacks_;
  LazyBytes locals_;

  // The running path.
  std::vector<Slice*> active_;
  Counts width_;  // What one of its instructions counts as.
  Word pc_ = 0;
  Word next_ = 0;
  Word other_place_ = 0;  // The path ends when it gets here.
  std::uint64_t fatigue_ = 0;
};

}  // namespace gyre::sim
