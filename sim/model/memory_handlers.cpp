// Applies loads, stores and atomics across a batch's active threads.
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

#include "sim/model/batch.h"
#include "sim/model/handlers.h"
#include "sim/model/semantics.h"

namespace gyre::sim {
namespace {

using spec::Op;
using Kind = Access::Kind;

static_assert(std::endian::native == std::endian::little, "device memory is used as it lies");

// One thread's bytes on the host, in any window.
[[gnu::noinline]] std::byte* locate(const Batch& batch, const Slice& slice, unsigned lane,
                                    Word address, const Access& access) {
  const spec::Fault fault = batch.launch().check_access(address, access.size, access.writes());
  if (fault != spec::Fault::None) batch.fault(fault, slice, lane, address);
  return batch.locate(slice, lane, address);
}

template <Op Operation>
Word read(const std::byte* from) {
  constexpr Access kAccess = access_of(Operation);
  Word value = 0;
  std::memcpy(&value, from, kAccess.size);
  return kAccess.extend(value);
}

template <Op Operation>
void transfer(std::byte* host, Word& reg) {
  constexpr Access kAccess = access_of(Operation);
  if constexpr (kAccess.writes()) {
    std::memcpy(host, &reg, kAccess.size);
  } else {
    reg = read<Operation>(host);
  }
}

// What sets some active lane of a slice apart from the first.
constexpr Word kElsewhere = 1;  // It faults, or is in another window.
constexpr Word kOtherAddress = 2;
constexpr Word kOutOfStep = 4;  // Its address is not four bytes on for each lane.

// A slice whose lanes are all in one window, where they are allowed.
template <Op Operation>
void transfer_row(Slice& slice, Row& data, std::byte* start, const Row& from_start,
                  bool interleaved, Word pattern) {
  constexpr Access kAccess = access_of(Operation);
  const unsigned first = slice.first_lane();
  const bool full = slice.active_lanes == ~0U;
  const bool uniform = (pattern & kOtherAddress) == 0;

  // Only in its own stacks may a slice touch the words of inactive lanes.
  const bool whole_row = interleaved ? uniform : full && (pattern & kOutOfStep) == 0;
  if (kAccess.size == 4 && whole_row) {
    std::byte* host = start + host_offset(from_start[first], 0, interleaved);
    across_row([&](std::size_t lane) {
      const Word there = read<Operation>(host + 4 * lane);
      if constexpr (kAccess.writes()) {
        Word merged = blend(slice.active[lane], data[lane], there);
        transfer<Operation>(host + 4 * lane, merged);
      } else {
        data[lane] = blend(slice.active[lane], there, data[lane]);
      }
    });
  } else if (!kAccess.writes() && uniform && !interleaved) {
    const Word value = read<Operation>(start + from_start[first]);
    merge(data, slice.active, [&](unsigned) { return value; });
  } else if (full && !interleaved) {
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < kRowLanes; ++lane) {
      transfer<Operation>(start + from_start[lane], data[lane]);
    }
  } else {
    for_each_lane(slice.active_lanes, [&](unsigned lane) {
      transfer<Operation>(start + host_offset(from_start[lane], lane, interleaved), data[lane]);
    });
  }
}

template <Op Operation>
void load_or_store(Batch& batch, const Step& step) {
  static constexpr Access kAccess = access_of(Operation);
  const Instruction in = step;
  if (kAccess.coherent) batch.note_poll();
  for (Slice* slice : batch.active()) {
    const auto address = [&](unsigned lane) {
      return effective_address(Operation, slice->registers[in.rs1][lane],
                               slice->registers[in.rs2][lane], in.immediate);
    };
    const Word first = address(slice->first_lane());
    const Window window = window_of(first);
    const Extent extent = batch.launch().extent(window);
    const Word pattern = union_of([&](unsigned lane) {
      const Word at = address(lane);
      return slice->active[lane] & ((all_if(!extent.allows(at, kAccess.writes())) & kElsewhere) |
                                    (all_if(at % kAccess.size != 0) & kElsewhere) |
                                    (all_if(at != first) & kOtherAddress) |
                                    (all_if(at != first + 4 * lane) & kOutOfStep));
    });

    Row& data = slice->registers[kAccess.writes() ? data_register(in) : in.rd];
    if ((pattern & kElsewhere) == 0) {
      Row from_start;
      fill(from_start, [&](unsigned lane) { return address(lane) - extent.start; });
      transfer_row<Operation>(*slice, data, batch.window_start(*slice, window), from_start,
                              window == Window::Private, pattern);
    } else {
      for_each_lane(slice->active_lanes, [&](unsigned lane) {
        transfer<Operation>(locate(batch, *slice, lane, address(lane), kAccess), data[lane]);
      });
    }
  }
}

// Other batches run on other host threads, so these are the host's atomics.
template <Op Operation>
Word atomic_result(Word& word, Word address, Word operand, Reservation& reservation) {
  const std::atomic_ref shared(word);
  if constexpr (Operation == Op::LrW) {
    reservation = {.address = address, .value = shared.load()};
    return reservation.value;
  } else if constexpr (Operation == Op::ScW) {
    auto expected = reservation.redeem(address);
    return truth(!expected || !shared.compare_exchange_strong(*expected, operand));
  } else {
    Word old = shared.load();
    while (true) {
      const Word updated = atomic_update(Operation, old, operand);
      if (updated == old || shared.compare_exchange_weak(old, updated)) return old;
    }
  }
}

template <Op Operation>
void atomic(Batch& batch, const Step& step) {
  batch.note_poll();
  for (Slice* slice : batch.active()) {
    auto& registers = slice->registers;
    for_each_lane(slice->active_lanes, [&](unsigned lane) {
      const Word address = registers[step.rs1][lane];
      std::byte* host = locate(batch, *slice, lane, address, access_of(Operation));
      registers[step.rd][lane] =
          atomic_result<Operation>(*reinterpret_cast<Word*>(host), address,
                                   registers[step.rs2][lane], slice->reservations[lane]);
    });
  }
}

void fence(Batch& /*batch*/, const Step& /*step*/) {
  // An atomic operation orders as a fence does, and the thread sanitizer can follow it.
  static std::atomic<unsigned> fences;
  ++fences;
}

template <Op Operation>
Step::Handler handler(Simd simd) {
  constexpr Kind kKind = access_of(Operation).kind;
  if constexpr (encoding(Operation).unit != spec::Unit::Memory) {
    return nullptr;
  } else if constexpr (kKind == Kind::Fence) {
    return fence;
  } else if constexpr (kKind == Kind::Load || kKind == Kind::Store) {
    return Versions<load_or_store<Operation>>::pick(simd);
  } else {
    return atomic<Operation>;
  }
}

template <std::size_t... Index>
Step::Handler handler(Op op, Simd simd, std::index_sequence<Index...> /*ops*/) {
  static constexpr std::array kChoices{&handler<static_cast<Op>(Index)>...};
  return kChoices.at(static_cast<std::size_t>(op))(simd);
}

}  // namespace

Step::Handler choose_memory_handler(Op op, Simd simd) {
  return handler(op, simd, std::make_index_sequence<spec::kEncodings.size()>());
}

}  // namespace gyre::sim
