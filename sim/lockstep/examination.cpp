// Shows a debugger the threads that lockstep has followed, and so checked against the RTL's.
#include "sim/lockstep/follower.h"

namespace gyre::sim {

std::optional<ThreadState> Follower::thread(std::size_t index) const {
  const Warp& warp = warps_.at(index / launch_.shape.lanes);
  const unsigned lane = index % launch_.shape.lanes;
  if ((warp.live >> lane & 1) == 0) return std::nullopt;
  const Thread& one = warp.threads[lane];
  const bool at_fault = fault_ && fault_->origin.item == one.origin.item;
  return ThreadState{one.origin.item, launch_.local_id(warp.first_index + lane), warp.group_id,
                     at_fault ? one.origin.pc : one.pc};
}

Word& Follower::reg(std::size_t index, unsigned number) {
  const unsigned lanes = launch_.shape.lanes;
  return warps_.at(index / lanes).threads.at(index % lanes).registers.at(number).bits;
}

std::byte* Follower::byte(std::size_t index, Word address) {
  if (launch_.check_access(address, 1, false) != spec::Fault::None) return nullptr;
  Warp& warp = warps_.at(index / launch_.shape.lanes);
  Value& word = word_at(warp, warp.threads.at(index % launch_.shape.lanes), address);
  return reinterpret_cast<std::byte*>(&word.bits) + address % 4;
}

}  // namespace gyre::sim
