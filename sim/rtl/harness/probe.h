// What the RTL shows to a profiler, in each cycle of a launch.
#pragma once

#include <array>
#include <cstdint>

#include "sim/lockstep/trace.h"

namespace gyre::sim {

// Why a warp does not issue, in the order of the `stall_` counters.
enum class Wait : std::uint8_t { Pairing, Unit, Dependency, Control, Fetch, Miss, Barrier };
inline constexpr unsigned kWaits = 7;

// Masks have a bit for each warp.
struct CoreState {
  std::uint32_t resident;
  std::array<std::uint32_t, kWaits> waiting;
  bool queue_full;         // The load/store queue,
  std::uint32_t queue_pc;  // and the instruction at its head.
};

class Probe {
 public:
  // Registers are numbered as for TraceSink, and 0 stands for none.
  virtual void issued(WarpSlot slot, std::uint32_t pc, LaneMask lanes, unsigned reg) = 0;
  virtual void written_back(WarpSlot slot, unsigned reg, LaneMask lanes) = 0;
  // One cycle's access to the data cache or to local memory. `address` is its first lane's.
  virtual void accessed(WarpSlot slot, std::uint32_t pc, std::uint32_t address, LaneMask lanes) = 0;
  // It follows a core's other events of that cycle.
  virtual void cycle_ended(unsigned core, const CoreState& state) = 0;
  // Memory has taken a request, and will answer after `latency` cycles.
  virtual void requested(std::uint32_t address, unsigned bytes, bool write, unsigned latency) = 0;

  // The file for the waveforms of the coming cycle, or null, and that cycle's number there.
  [[nodiscard]] virtual const char* waves() const = 0;
  [[nodiscard]] virtual std::uint64_t now() const = 0;

 protected:
  ~Probe() = default;
};

}  // namespace gyre::sim
