// Checks each event of the trace against the instruction semantics.
#include "sim/lockstep/follower.h"

#include <fmt/format.h>

#include "sim/model/sampler.h"

namespace gyre::sim {
namespace {

using spec::Op;
using spec::Register;
using spec::Unit;
using Kind = Access::Kind;

constexpr unsigned kMostLanes = 32;

bool is_collective(Op op) {
  return op == Op::GyBallot || op == Op::GyShuffle || op == Op::GyShuffleNow;
}

// What the thread's `lr.w` saw, if that was at this address.
std::optional<Value> redeem_reservation(Thread& thread, Word address) {
  const std::optional<Word> seen = thread.reservation.redeem(address);
  if (!seen) return std::nullopt;
  return thread.knows_reserved_value ? Value::of(*seen) : Value{};
}

}  // namespace

Follower::Follower(const Shape& shape, const Registers& registers, const Memory& memory)
    : launch_(shape, registers, memory),
      memory_(memory),
      stacks_start_(registers[Register::PrivateBase]),
      shadow_(memory),
      ordering_(shadow_, shape.cores),
      warps_(std::size_t{shape.cores} * shape.warps) {}

Follower::Warp& Follower::warp_at(WarpSlot slot) {
  return warps_.at(slot.core * launch_.shape.warps + slot.warp);
}

// How the RTL lays out the stacks is its own affair. Only what threads read from them counts.
bool Follower::is_stack(Word address) const {
  const auto is_in = [&](Window window) {
    return address - launch_.extent(window).in_memory < launch_.extent(window).size;
  };
  return address >= stacks_start_ && !is_in(Window::Global) && !is_in(Window::Program) &&
         !is_in(Window::Arguments);
}

void Follower::warp_started(WarpSlot slot, Id group_id, unsigned warp_id, LaneMask lanes) {
  if (fault_) return;
  const auto require = [&](bool holds, std::string_view problem) {
    if (holds) return;
    differ(fmt::format("warp {} of group ({}), started with lanes {:#x}, {}", warp_id,
                       fmt::join(group_id, ", "), lanes, problem));
  };
  const Word first_index = warp_id * launch_.shape.lanes;
  for (unsigned axis = 0; axis < 3; ++axis) {
    require(launch_.first_group[axis] <= group_id[axis] &&
                group_id[axis] <= launch_.last_group[axis] && first_index < launch_.group_items,
            "is outside the range");
  }
  require(lanes == low_bits(std::min(launch_.shape.lanes, launch_.group_items - first_index)),
          "has the wrong lanes");
  const auto [entry, is_new] = groups_.try_emplace(group_id);
  Group& group = entry->second;
  if (is_new) group.live_threads = launch_.group_items;
  require((group.started_warps >> warp_id & 1) == 0, "has run before");
  group.started_warps |= 1U << warp_id;

  Warp& warp = warp_at(slot);
  require(warp.live == 0, "replaces a warp that has not exited");
  warp.group = &group;
  warp.group_id = group_id;
  warp.first_index = first_index;
  warp.live = lanes;
  warp.threads.resize(launch_.shape.lanes);
  for (unsigned lane = 0; lane < launch_.shape.lanes; ++lane) {
    warp.threads[lane].check_all_written_back();
    warp.threads[lane].start(launch_.global_id(group_id, first_index + lane), launch_.entry);
  }
}

void Follower::executed(WarpSlot slot, Word pc, Word bits, LaneMask lanes,
                        std::array<LaneWords, 3> sources) {
  if (fault_) return;
  ++now_;
  Warp& warp = warp_at(slot);
  if ((lanes & ~warp.live) != 0) {
    differ(fmt::format("core {} warp {} at {:#x} `{}`: lanes {:#x} hold no live thread", slot.core,
                       slot.warp, pc, disassemble(bits, pc), lanes & ~warp.live));
  }
  const Instruction in = decode(bits);
  std::optional<DefaultFloatEnvironment> environment;
  if (encoding(in.op).rounds || in.rs1 >= kFirstFloatRegister) environment.emplace();
  const std::array<unsigned, 3> registers{in.rs1, in.rs2, in.rs3};
  for_each_lane(lanes, [&](unsigned lane) {
    check_issue(warp, lane, pc, bits);
    for (unsigned i = 0; i < 3; ++i) {
      if (registers[i] != 0) warp.threads[lane].read(registers[i], sources[i][lane], ordering_);
    }
  });
  if (is_collective(in.op)) {
    step_collective(warp, in, pc, lanes);
  } else {
    for_each_lane(lanes, [&](unsigned lane) {
      if (!fault_) step(warp, slot.core, lane, in, lanes);
    });
  }
}

void Follower::check_issue(Warp& warp, unsigned lane, Word pc, Word bits) {
  Thread& thread = warp.threads[lane];
  if (thread.barriers > warp.group->barriers_passed) {
    differ(thread.origin, "it went on before the rest of its group had arrived");
  }
  thread.origin.pc = pc;
  thread.origin.bits = bits;
  if (pc != thread.pc) differ(thread.origin, fmt::format("expected PC {:#x}", thread.pc));
  const Extent& program = launch_.extent(Window::Program);
  if (pc < program.start || pc >= program.writable_start) {
    differ(thread.origin, "expected a fault, as there is no code there");
  }
  if (const Word code = shadow_.at(program.in_memory + pc - program.start).bits; bits != code) {
    differ(thread.origin, fmt::format("expected the instruction `{}`", disassemble(code, pc)));
  }
  thread.pc += 4;
}

void Follower::step(Warp& warp, unsigned core, unsigned lane, const Instruction& in,
                    LaneMask lanes) {
  Thread& thread = warp.threads[lane];
  Group& group = *warp.group;
  const Word a = thread.registers[in.rs1].bits;
  const Unit unit = encoding(in.op).unit;
  if (unit == Unit::Branch) {
    step_branch(thread, in);
  } else if (unit == Unit::Memory) {
    step_memory(warp, core, thread, in);
  } else if (unit == Unit::Texture) {
    step_texture(thread, in);
  } else if (unit == Unit::Csr) {
    const unsigned axis = axis_of(in.csr());
    const Word index = warp.first_index + lane;
    thread.expect(in.rd, Value::of(is_float_csr(in.csr())
                                       ? access_float_csr(in, a, thread.fcsr)
                                       : read_id_csr(in.csr(), launch_, warp.group_id[axis],
                                                     launch_.local_id(index)[axis], index, lanes)));
  } else if (in.op == Op::GyBarrier) {
    ++thread.barriers;
    ++group.at_barrier;
  } else if (in.op == Op::GyExit) {
    warp.live &= ~(1U << lane);
    if (--group.live_threads == 0) group.local = Words();
  } else if (in.op == Op::Ebreak) {
    fault_ = {thread.origin, spec::Fault::Breakpoint};
  } else {
    const auto result =
        compute_exactly(in, a, thread.registers[in.rs2].bits, thread.registers[in.rs3].bits,
                        thread.origin.pc, thread.fcsr);
    if (!result || in.op == Op::Illegal) fault_ = {thread.origin, spec::Fault::IllegalInstruction};
    thread.expect(in.rd, Value::of(result.value_or(0)));
  }
  if (group.at_barrier == group.live_threads) {
    group.at_barrier = 0;
    ++group.barriers_passed;
  }
}

void Follower::step_collective(Warp& warp, const Instruction& in, Word pc, LaneMask lanes) {
  std::array<Word, kMostLanes> a{};
  std::array<Word, kMostLanes> b{};
  LaneMask present = lanes;
  for_each_lane(warp.live, [&](unsigned lane) {
    const Thread& thread = warp.threads[lane];
    a[lane] = thread.registers[in.rs1].bits;
    b[lane] = thread.registers[in.rs2].bits;
    // A lane that still waits at a vote is counted by the lanes that name it.
    if (in.op == Op::GyBallot && thread.pc == pc) present |= 1U << lane;
  });
  const Collective collective{.op = in.op,
                              .live = warp.live,
                              .present = present,
                              .a = std::span(a).first(launch_.shape.lanes),
                              .b = b};
  for_each_lane(lanes, [&](unsigned lane) {
    Thread& thread = warp.threads[lane];
    if (collective.must_wait(lane)) {
      differ(thread.origin,
             fmt::format("it went on with only lanes {:#x} of the live {:#x}", present, warp.live));
    }
    thread.expect(in.rd, Value::of(collective.result(lane)));
  });
}

void Follower::step_branch(Thread& thread, const Instruction& in) {
  const Word a = thread.registers[in.rs1].bits;
  const Word next = thread.pc;
  if (in.op == Op::Jalr) {
    thread.pc = indirect_target(a, in.immediate);
    if (!can_jump_to(thread.pc)) fault_ = {thread.origin, spec::Fault::BadJump};
  } else if (branch_taken(in.op, a, thread.registers[in.rs2].bits)) {
    thread.pc = thread.origin.pc + in.immediate;
  }
  thread.expect(in.rd, Value::of(next));
}

// No launch writes an image that it samples, so the RTL's own memory serves.
void Follower::step_texture(Thread& thread, const Instruction& in) {
  const auto colour = sample(launch_, memory_, thread.registers[in.rs1].bits,
                             thread.registers[in.rs2].bits, thread.registers[in.rs3].bits);
  if (!colour) differ(thread.origin, "expected a fault, as there is no such image");
  for (unsigned i = 0; i < colour->size(); ++i) thread.expect(in.rd + i, Value::of((*colour)[i]));
}

void Follower::step_memory(Warp& warp, unsigned core, Thread& thread, const Instruction& in) {
  const Access access = access_of(in.op);
  if (access.kind == Kind::Fence) {
    thread.fenced = now_;
    return;
  }
  const Word address = effective_address(in.op, thread.registers[in.rs1].bits,
                                         thread.registers[in.rs2].bits, in.immediate);
  const spec::Fault cause = launch_.check_access(address, access.size, access.writes());
  if (cause != spec::Fault::None) {
    fault_ = {thread.origin, cause};
    return;
  }
  if (access.kind == Kind::Reserve) {
    thread.reservation.address = address;
    thread.knows_reserved_value = false;
    thread.reserved = now_;
  }

  if (!is_in_memory(window_of(address)) || launch_.shape.cores == 1) {
    access_in_order(word_at(warp, thread, address), thread, in, address);
  } else {
    access_between_cores(
        {thread.origin, in.op, core, launch_.in_memory(address), now_, thread.fenced}, thread, in);
  }
}

Value& Follower::word_at(Warp& warp, Thread& thread, Word address) {
  const Window window = window_of(address);
  if (is_in_memory(window)) return shadow_.at(launch_.in_memory(address));
  return (window == Window::Private ? thread.stack : warp.group->local)[address & ~3U];
}

void Follower::access_in_order(Value& word, Thread& thread, const Instruction& in, Word address) {
  const Access access = access_of(in.op);
  const Word data = thread.registers[data_register(in)].bits;
  if (access.kind == Kind::Store) {
    word.overwrite(into_word(data, address, access.size));
  } else if (access.writes()) {
    const auto reserved = in.op == Op::ScW ? redeem_reservation(thread, address) : Value{};
    thread.expect(in.rd, reserved ? apply_atomic(in.op, word, data, *reserved) : Value::of(1));
  } else {
    thread.expect(in.rd, out_of_word(word, address, access));
  }
  if (access.kind == Kind::Reserve) {
    thread.reservation.value = word.bits;
    thread.knows_reserved_value = word.is_known();
  }
}

void Follower::access_between_cores(const Request& request, Thread& thread, const Instruction& in) {
  if (!access_of(in.op).writes()) {
    thread.expect_load(in.rd, request);
    return;
  }
  const Word data = thread.registers[data_register(in)].bits;
  const auto reserved =
      in.op == Op::ScW ? redeem_reservation(thread, thread.registers[in.rs1].bits) : Value{};
  if (reserved) {
    ordering_.issue({request, data, *reserved, thread.expect_atomic(in.rd)});
  } else {
    thread.expect(in.rd, Value::of(1));
  }
}

void Follower::written_back(WarpSlot slot, unsigned reg, LaneMask lanes, LaneWords values) {
  if (fault_) return;
  Warp& warp = warp_at(slot);
  if (warp.threads.empty()) {
    differ(fmt::format("core {} wrote a register of the idle warp {}", slot.core, slot.warp));
  }
  for_each_lane(lanes, [&](unsigned lane) {
    warp.threads.at(lane).write_back(reg, values[lane], ordering_);
  });
}

void Follower::ordered(unsigned core, Word address) {
  if (!fault_ && !is_stack(address)) ordering_.order(core, address);
}

void Follower::performed(unsigned core, Word address, unsigned byte_mask, bool atomic, Word value) {
  if (fault_ || is_stack(address)) return;
  Value written;
  for_each_lane(byte_mask,
                [&](unsigned byte) { written.overwrite(into_word(value >> 8 * byte, byte, 1)); });
  ordering_.perform(core, address, atomic, written, ++now_);
}

void Follower::about_to_write(Word address, std::uint64_t byte_mask) {
  for (; byte_mask != 0; byte_mask &= byte_mask - 1) {
    const Word byte = address + std::countr_zero(byte_mask);
    if (!is_stack(byte)) shadow_.at(byte);
  }
}

void Follower::check_end() const {
  if (fault_) {
    const auto cause = static_cast<std::size_t>(fault_->cause);
    differ(fault_->origin, fmt::format("expected the fault {}", spec::kFaultNames.at(cause)));
  }
  for (const Warp& warp : warps_) {
    for_each_lane(warp.live, [&](unsigned lane) {
      differ(warp.threads[lane].origin, "the launch ended before this thread did");
    });
    for (const Thread& thread : warp.threads) thread.check_all_written_back();
  }
  for (std::uint64_t index = 0; index < launch_.groups; ++index) {
    const Id id = launch_.group_id(index);
    if (const auto group = groups_.find(id);
        group == groups_.end() || group->second.live_threads > 0) {
      differ(fmt::format("group ({}) was not started in full", fmt::join(id, ", ")));
    }
  }
  ordering_.check_drained();
  shadow_.compare();
}

}  // namespace gyre::sim
