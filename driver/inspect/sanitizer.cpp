#include "driver/inspect/sanitizer.h"

#include <fmt/format.h>

#include <ranges>

namespace gyre::driver {

using sim::Batch;
using sim::Slice;
using spec::Op;
using AccessKind = sim::Access::Kind;

constexpr std::uint32_t kInstructionsPerLook = 1 << 16;

Sanitizer::Sanitizer(const DeviceOptions& options, Allocator& allocator)
    : findings_(options.folder), bounds_(allocator), lanes_(options.config.number("lanes")) {
  allocator.guard_buffers();
}

void Sanitizer::launch_starts(const Launch& launch) {
  findings_.start(launch);
  bounds_.start(launch);
  now_ = 1;
}

void Sanitizer::launch_ended(const LaunchRecord& /*record*/, const std::string& fault) {
  findings_.finish(fault);
  global_.clear();
  past_.clear();
  batches_.clear();
}

void Sanitizer::batch_started(Batch& batch) {
  batch_ = &batch;
  groups_ = &batches_[&batch];
  groups_->clear();
  for (const Slice& slice : batch.slices()) {
    if (slice.first_index != 0) continue;
    groups_->push_back({.number = static_cast<std::uint32_t>(past_.size())});
    past_.push_back({batch.launch().global_id(slice.group, 0), batch.launch().group_size});
  }
}

std::uint32_t Sanitizer::thread_of(const Slice& slice, unsigned lane) {
  return group_of(slice).number << Touch::kIndexBits | (slice.first_index + lane);
}

std::string Sanitizer::item_text(std::uint32_t thread) const {
  const Touch touch{thread, 0, 0, 0};
  const auto& [first, size, fenced] = past_.at(touch.group());
  const Word row = touch.index() / size[0];
  return fmt::format("work-item ({}, {}, {})", first[0] + touch.index() % size[0],
                     first[1] + row % size[1], first[2] + row / size[1]);
}

// A routine such as `memcpy` has no lines, so its caller is named.
Sanitizer::Word Sanitizer::blamed_pc(const Slice& slice) {
  const Word call = slice.registers[1][slice.first_lane()] - 4;
  return findings_.place(batch_->pc()).line == 0 && findings_.place(call).line != 0 ? call
                                                                                    : batch_->pc();
}

void Sanitizer::before(Batch& batch) {
  if (++instructions_ % kInstructionsPerLook == 0) findings_.report_if_late();
  const sim::Step* step = batch.step_at(batch.pc());
  if (step == nullptr) return;
  const spec::Unit unit = sim::encoding(step->op).unit;
  const bool hints = step->rd == sim::kNoRegister &&
                     (step->op == Op::Slt || step->op == Op::Sltu || step->op == Op::Sltiu);
  const bool meets = step->op == Op::GyBallot || step->op == Op::GyShuffle;
  if (unit != spec::Unit::Memory && !hints && !meets) return;
  if (std::exchange(batch_, &batch) != &batch) groups_ = &batches_.at(&batch);

  const AccessKind kind = sim::access_of(step->op).kind;
  if (meets || kind == AccessKind::Fence || (!hints && kind > AccessKind::Store)) ++now_;
  for (const Slice* slice : batch.active()) {
    Group& group = group_of(*slice);
    if (hints) {
      take_hint(*step, *slice);
    } else if (meets) {
      sim::for_each_lane(slice->active_lanes, [&](unsigned lane) {
        group.warp_met.at((slice->first_index + lane) / lanes_) = now_;
      });
    } else if (kind == AccessKind::Fence) {
      past_[group.number].fenced = now_;
    } else {
      check_accesses(*step, *slice);
      if (kind > AccessKind::Store) group.acquired = now_;
    }
  }
}

void Sanitizer::take_hint(const sim::Step& step, const Slice& slice) {
  const sim::Row& first = slice.registers[step.rs1];
  const sim::Row& second = slice.registers[step.rs2];
  if (step.op == Op::Sltiu) {
    using compiler::Note;
    Group& group = group_of(slice);
    const auto note = static_cast<Note>(step.immediate);
    if (step.immediate == 0) group.barrier_flags = first[slice.first_lane()];
    if (note == Note::GroupFence) group.fenced = ++now_;
    if (note >= Note::CopyStarts) group.copies = note == Note::CopyStarts;
    return;
  }
  const sim::Step* described = batch_->step_at(batch_->pc() - 4);
  if (described == nullptr || described->op != Op::Slti) return;
  const auto access = std::bit_cast<compiler::HintedAccess>(described->immediate);
  sim::for_each_lane(slice.active_lanes, [&](unsigned lane) {
    const auto trespass = step.op == Op::Slt
                              ? bounds_.through_argument(access, first[lane], second[lane])
                              : BoundsChecker::in_array(access, first[lane], second[lane]);
    if (trespass) report(*trespass, access.bytes, slice, lane);
  });
}

void Sanitizer::check_accesses(const sim::Step& step, const Slice& slice) {
  const sim::Access access = sim::access_of(step.op);
  const sim::Launch& launch = batch_->launch();
  const bool atomic = access.kind > AccessKind::Store;
  Event event{group_of(slice), {0, now_, batch_->pc(), atomic}, access, false};
  const std::uint32_t first_thread = thread_of(slice, 0);
  sim::for_each_lane(slice.active_lanes, [&](unsigned lane) {
    const Word address = sim::effective_address(step.op, slice.registers[step.rs1][lane],
                                                slice.registers[step.rs2][lane], step.immediate);
    const sim::Window window = sim::window_of(address);
    if (window == sim::Window::Private || window == sim::Window::Arguments) return;
    if (window == sim::Window::Global) {
      if (const auto trespass = bounds_.in_any_buffer(address, access.size, access.writes())) {
        return report(*trespass, access.size, slice, lane);
      }
    }
    // Neither what nobody can write nor an access that faults takes part in a race.
    if (!launch.extent(window).allows(address, true) || address % access.size != 0) return;
    event.touch.thread = first_thread + lane;
    event.is_local = window == sim::Window::Local;
    const Word data = slice.registers[sim::data_register(step)][lane];
    (event.is_local ? event.group.local : global_)
        .for_cells(event.is_local ? address - spec::kLocalStart : address, access.size,
                   [&](Cell& cell, unsigned offset, unsigned bytes) {
                     check_cell(event, cell, data >> 8 * offset & sim::low_bits(8 * bytes));
                   });
  });
}

inline bool Sanitizer::is_ordered(const Touch& earlier, const Event& event) const {
  const Touch& touch = event.touch;
  if (earlier.time == 0 || earlier.thread == touch.thread) return true;
  const Group& group = event.group;
  if (earlier.group() == touch.group()) {
    if ((event.is_local ? group.local_barrier : group.global_barrier) > earlier.time) return true;
    const std::uint32_t warp = touch.index() / lanes_;
    if (earlier.index() / lanes_ == warp && group.warp_met[warp] > earlier.time) return true;
  }
  const Time fenced = earlier.group() == touch.group() ? group.fenced : 0;
  return std::max(fenced, past_[earlier.group()].fenced) > earlier.time &&
         (touch.atomic || group.acquired > earlier.time);
}

inline void Sanitizer::check_cell(const Event& event, Cell& cell, Word value) {
  const Touch& touch = event.touch;
  const bool stores = event.access.kind == AccessKind::Store;
  if (event.is_local && !stores && cell.writes[0].time == 0 && !event.group.copies) [[unlikely]] {
    // An exchange whose result is dropped is a store.
    const sim::Step& step = *batch_->step_at(touch.pc);
    if (step.op != Op::AmoswapW || step.rd != sim::kNoRegister) {
      findings_.add("read of uninitialised local memory", touch.pc, touch.pc, touch.thread,
                    [&] { return item_text(touch.thread) + " reads what nothing has written"; });
    }
  }
  // Stores of one value may come in any order.
  const bool repeats = stores && !cell.writes[0].atomic && cell.written == value;
  Touch beside{};
  for (const Touch& write : cell.writes) {
    if (is_ordered(write, event)) continue;
    if (repeats || (write.atomic && touch.atomic)) {
      beside = write;
    } else {
      report_race(event, write, true);
    }
  }
  if (event.access.writes()) {
    for (const Touch& read : cell.reads) {
      if (!(read.atomic && touch.atomic) && !is_ordered(read, event))
        report_race(event, read, false);
    }
    cell = {{touch, beside}, value, {}};
    return;
  }
  cell.reads[is_ordered(cell.reads[0], event) ? 0 : 1] = touch;
}

void Sanitizer::report(const Trespass& trespass, unsigned bytes, const Slice& slice,
                       unsigned lane) {
  const Word pc = blamed_pc(slice);
  const std::uint32_t thread = thread_of(slice, lane);
  findings_.add(trespass.kind, pc, pc, thread,
                [&] { return item_text(thread) + ' ' + trespass.text(bytes); });
}

void Sanitizer::report_race(const Event& event, const Touch& earlier, bool earlier_writes) {
  const Touch& touch = event.touch;
  findings_.add(event.is_local ? "data race in local memory" : "data race in global memory",
                touch.pc, earlier.pc, touch.thread, [&] {
                  return fmt::format("{} {} what {} {} at {}", item_text(touch.thread),
                                     event.access.writes() ? "writes" : "reads",
                                     item_text(earlier.thread), earlier_writes ? "writes" : "reads",
                                     findings_.place(earlier.pc).text());
                });
}

void Sanitizer::barrier_opens(Batch& batch, std::span<const Slice> slices) {
  constexpr Word kLocalFence = 1;
  constexpr Word kGlobalFence = 2;
  if (std::exchange(batch_, &batch) != &batch) groups_ = &batches_.at(&batch);
  Group& group = group_of(slices[0]);
  const Word flags = std::exchange(group.barrier_flags, ~0U);
  ++now_;
  if ((flags & kLocalFence) != 0) group.local_barrier = now_;
  if ((flags & kGlobalFence) != 0) group.global_barrier = now_;

  const auto place_of = [&](Word index) {
    return slices[index / sim::kRowLanes].places[index % sim::kRowLanes];
  };
  const auto items = std::views::iota(0U, batch.launch().group_items);
  const Word waiter = *std::ranges::min_element(items, {}, place_of);
  if (place_of(waiter) >= sim::place::kExited) return;
  const auto barrier_of = [&](Word index) { return (place_of(index) & sim::place::kPcMask) - 4; };
  const std::uint32_t first_thread = thread_of(slices[0], 0);
  for (const Word index : items) {
    if (place_of(index) == place_of(waiter)) continue;
    findings_.add(
        "divergent barrier", barrier_of(waiter), barrier_of(waiter), first_thread + index, [&] {
          return fmt::format("{} waits here, but {} {}", item_text(first_thread + waiter),
                             item_text(first_thread + index),
                             place_of(index) >= sim::place::kExited
                                 ? "has exited"
                                 : "waits at " + findings_.place(barrier_of(index)).text());
        });
  }
}

}  // namespace gyre::driver
