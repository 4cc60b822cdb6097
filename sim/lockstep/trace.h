// What the RTL's probes report, in the order in which it happens.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gyre::sim {

using LaneMask = std::uint32_t;
using LaneWords = std::span<const std::uint32_t>;  // One word per lane.

struct WarpSlot {
  unsigned core;
  unsigned warp;
};

// Nothing is reported after a fault, and neither is an instruction that faults without an access.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  // The slot's previous warp has exited, and all its registers have been written back.
  virtual void warp_started(WarpSlot slot, std::array<std::uint32_t, 3> group_id, unsigned warp_id,
                            LaneMask lanes) = 0;

  // In program order for each warp. `lanes` leaves out those that have to try again, as at a vote
  // that still waits. `sources` are the registers read: rs1, rs2, and rs3 or `th.fsrw`'s data.
  // A core's accesses to one address take effect in this order, and those of one instruction
  // from the lowest lane up.
  virtual void executed(WarpSlot slot, std::uint32_t pc, std::uint32_t instruction, LaneMask lanes,
                        std::array<LaneWords, 3> sources) = 0;

  // Registers 32 to 63 are the floating-point ones, and x0 is not reported. At most one instruction
  // of a warp is on its way to a register, but a load's lanes may arrive in several parts.
  virtual void written_back(WarpSlot slot, unsigned reg, LaneMask lanes, LaneWords values) = 0;

  // Only with several cores: a store or atomic to the word at `address` has entered the shared
  // cache. Every later access to that word comes after it, however long it waits there.
  virtual void ordered(unsigned core, std::uint32_t address) = 0;

  // Only with several cores: a store or atomic to these bytes of the word at `address` in device
  // memory has taken effect for all cores, and left `value` there. A store may merge the lanes of
  // one instruction. An atomic is one lane's, and a `sc.w` is reported if its reservation matched.
  virtual void performed(unsigned core, std::uint32_t address, unsigned byte_mask, bool atomic,
                         std::uint32_t value) = 0;
};

}  // namespace gyre::sim
