// Schedules a batch's threads. It works in rounds: paths run, lowest PC first, until every thread
// rests, waits or has exited. Then those that can go on are woken.
#include "sim/model/batch.h"

#include <algorithm>
#include <bit>

#include "sim/model/monitor.h"

namespace gyre::sim {
namespace {

// More slices spread the cost of dispatching an instruction. Fewer stay in the host's L1 cache.
constexpr unsigned kSlicesPerBatch = 8;
// Keeps the stacks of different slices out of each other's sets in the host's caches.
constexpr std::size_t kStackStagger = 5 * sizeof(Row);
constexpr std::size_t kStackBytesKept = 16 << 20;

unsigned slices_per_group(const Launch& launch) {
  return (launch.group_items + kRowLanes - 1) / kRowLanes;
}

void reserve(LazyBytes& bytes, std::size_t size) {
  if (bytes.size() < size) bytes = LazyBytes(size);
}

// The least place from `floor` up.
Word least_place(std::span<const Slice> slices, Word floor = 0) {
  Row least;
  fill(least, [](unsigned) { return ~0U; });
  for (const Slice& slice : slices) {
    fill(least, [&](unsigned lane) {
      const Word here = slice.places[lane];
      return std::min(Word{least[lane]}, here | all_if(here < floor));
    });
  }
  return least_of(least);
}

}  // namespace

std::uint64_t Batch::groups_per_batch(const Launch& launch) {
  return std::max(kSlicesPerBatch / slices_per_group(launch), 1U);
}

void Batch::start(const Launch& launch, std::span<const Step> program, Memory& memory,
                  std::uint64_t first_group) {
  launch_ = &launch;
  program_ = program;
  device_memory_ = &memory;
  memory_ = memory.bytes(spec::kGlobalStart, 0).data();
  slices_per_group_ = slices_per_group(launch);
  if (laid_out_for_ != launch.group_size) lay_out();

  const std::size_t groups = std::min(groups_per_batch(launch), launch.groups - first_group);
  slices_ = std::span(storage_).first(groups * slices_per_group_);
  const std::size_t stack_bytes =
      std::size_t{launch.extent(Window::Private).size} * kRowLanes + kStackStagger;
  const std::size_t local_bytes = launch.extent(Window::Local).size;
  reserve(stacks_, slices_.size() * stack_bytes);
  reserve(locals_, groups * local_bytes);
  for (std::size_t group = 0, i = 0; group < groups; ++group) {
    const Id id = launch.group_id(first_group + group);
    for (; i < (group + 1) * slices_per_group_; ++i) {
      slices_[i].group = id;
      slices_[i].stacks = stacks_.data() + i * stack_bytes;
      slices_[i].local = locals_.data() + group * local_bytes;
    }
  }
  fatigue_ = 0;
  pc_ = launch.entry;
  Versions<reset_threads>::pick(simd_)(*this);
  if (monitor_ != nullptr) monitor_->batch_started(*this);
}

void Batch::lay_out() {
  storage_.resize(groups_per_batch(*launch_) * slices_per_group_);
  for (std::size_t i = 0; i < storage_.size(); ++i) {
    Slice& slice = storage_[i];
    slice.first_index = i % slices_per_group_ * kRowLanes;
    for (unsigned lane = 0; lane < kRowLanes; ++lane) {
      const Id id = launch_->local_id(slice.first_index + lane);
      for (unsigned axis = 0; axis < 3; ++axis) slice.local_id[axis][lane] = id[axis];
    }
  }
  laid_out_for_ = launch_->group_size;
}

void Batch::shrink() {
  if (stacks_.size() > kStackBytesKept) stacks_ = {};
}

void Batch::reset_threads(Batch& batch) {
  const Word entry = batch.launch_->entry;
  for (Slice& slice : batch.slices_) {
    const Word items = batch.launch_->group_items - slice.first_index;
    fill(slice.places, [&](unsigned lane) { return lane < items ? entry : place::kExited; });
    fill(slice.fcsr, [](unsigned) { return 0; });
    slice.reservations.fill({});
  }
  batch.scatter();
  choose_path(batch);
}

void Batch::run(Counts& counts) {
  counts_ = &counts;
  const auto choose = Versions<choose_path>::pick(simd_);
  for (bool tired = false; !finished() && !tired;) {
    const std::uint64_t before = counts.thread_instructions;
    while (next_ < place::kResting) {
      run_path();
      choose(*this);
    }
    if (finished()) break;
    if (counts.thread_instructions == before) {
      pc_ = next_ & place::kPcMask;
      fault(spec::Fault::Deadlock);
    }
    tired = fatigue_ >= kPatience;
    if (tired) fatigue_ = 0;
    Versions<wake>::pick(simd_)(*this);
    pc_ = next_;
  }
}

void Batch::run_path() {
  do {
    pc_ = next_;
    if (monitor_ != nullptr) monitor_->before(*this);
    const Step* step = step_at(pc_);
    if (step == nullptr) fault_at(pc_);
    if (counts_->warp_instructions >= launch_->limit) fault(spec::Fault::CycleLimit);
    counts_->warp_instructions += width_.warp_instructions;
    counts_->thread_instructions += width_.thread_instructions;
    next_ = pc_ + 4;
    step->execute(*this, *step);
  } while (next_ < other_place_);
  if (counts_->warp_instructions > launch_->limit) fault(spec::Fault::CycleLimit);
}

void Batch::single_out(Slice& slice, unsigned lane) {
  for (Slice* running : active_) {
    merge(running->places, running->active, [&](unsigned) { return pc_; });
    running->active_lanes = 0;
  }
  active_ = {&slice};
  slice.active_lanes = 1U << lane;
  fill(slice.active, [&](unsigned other) { return all_if(other == lane); });
  pc_ = slice.places[lane] & place::kPcMask;
  other_place_ = 0;
  width_ = {1, 1};
}

void Batch::choose_path(Batch& batch) {
  if (const Word parked = batch.next_; parked != kScattered) {
    for (Slice* slice : batch.active_) {
      merge(slice->places, slice->active, [&](unsigned) { return parked; });
    }
  }
  const Word least = least_place(batch.slices_);
  batch.next_ = least;
  batch.active_.clear();
  if (least == place::kExited) return;

  batch.other_place_ = std::min(least_place(batch.slices_, least + 1), place::kResting);
  batch.width_ = {};
  for (Slice& slice : batch.slices_) {
    slice.active_lanes = lanes_where([&](unsigned lane) { return slice.places[lane] == least; });
    if (slice.active_lanes == 0) continue;
    fill(slice.active, [&](unsigned lane) { return all_if(slice.places[lane] == least); });
    batch.active_.push_back(&slice);
    batch.width_.warp_instructions += batch.count_warps(slice.active_lanes);
    batch.width_.thread_instructions += std::popcount(slice.active_lanes);
  }
}

void Batch::wake(Batch& batch) {
  for (std::size_t first = 0; first < batch.slices_.size(); first += batch.slices_per_group_) {
    const std::span<Slice> group = batch.slices_.subspan(first, batch.slices_per_group_);
    const bool all_at_barrier = least_place(group) >= place::kAtBarrier;
    if (all_at_barrier && batch.monitor_ != nullptr) batch.monitor_->barrier_opens(batch, group);
    const Word stays_from = all_at_barrier ? place::kExited : place::kAtBarrier;
    for (Slice& slice : group) {
      fill(slice.places, [&](unsigned lane) {
        const Word here = slice.places[lane];
        return here < stays_from ? here & place::kPcMask : here;
      });
    }
  }
  batch.scatter();
  choose_path(batch);
}

unsigned Batch::count_warps(Word lanes) const {
  // Bit 0 of each warp, by the logarithm of its width.
  constexpr std::array<Word, 6> kFirstLanes{~0U,         0x5555'5555, 0x1111'1111,
                                            0x0101'0101, 0x1'0001,    1};
  const unsigned width = launch_->shape.lanes;
  const Word tops = kFirstLanes[std::countr_zero(width)] << (width - 1);
  // Any lower lane of a warp carries into its top one.
  return std::popcount((((lanes & ~tops) + ~tops) | lanes) & tops);
}

unsigned Batch::live_warps() const {
  unsigned warps = 0;
  for (const Slice& slice : slices_) {
    warps += count_warps(
        lanes_where([&](unsigned lane) { return slice.places[lane] < place::kExited; }));
  }
  return warps;
}

void Batch::discount(const Slice& slice, Word lanes) {
  counts_->thread_instructions -= std::popcount(lanes);
  counts_->warp_instructions -=
      count_warps(slice.active_lanes) - count_warps(slice.active_lanes & ~lanes);
}

void Batch::fault(spec::Fault cause, const Slice& slice, unsigned lane, Word address) const {
  throw Fault{.cause = cause,
              .pc = pc_,
              .address = address,
              .item = launch_->global_id(slice.group, slice.first_index + lane)};
}

void Batch::fault(spec::Fault cause, Word address) const {
  fault(cause, *active_.front(), active_.front()->first_lane(), address);
}

void Batch::fault_at(Word pc) {
  pc_ = pc;
  fault(spec::Fault::BadJump, pc);
}

}  // namespace gyre::sim
