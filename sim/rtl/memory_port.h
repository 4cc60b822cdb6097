// The far side of the GPU's memory port: performs requests in order, and answers them on time.
#pragma once

#include <deque>
#include <span>

#include "sim/rtl/disturbance.h"
#include "sim/rtl/harness/circuit.h"
#include "sim/rtl/memory_timing.h"

namespace gyre::sim {

// Performs an access at once, and returns the cycle in which its answer is due.
class MemoryTarget {
 public:
  virtual ~MemoryTarget() = default;
  [[nodiscard]] virtual bool ready(Cycle now) const = 0;
  virtual Cycle read(Cycle now, std::uint32_t address, std::span<std::byte> line) = 0;
  virtual Cycle write(Cycle now, const MemoryRequest& request, unsigned bytes) = 0;
};

class MemoryPort {
 public:
  // A `disturbance` other than 0 seeds random stalls, and lines that overtake each other.
  MemoryPort(const Config& config, unsigned row_bytes, MemoryTarget& memory,
             std::uint32_t disturbance = 0);

  // Takes a cycle's request, and turns that cycle's response into the next one's.
  void tick(const MemoryRequest& request, MemoryResponse& response);

 private:
  struct Read {
    Cycle due;
    std::uint16_t id;
    LineData data;
  };

  void read(const MemoryRequest& request);
  void reply(MemoryResponse& response);

  unsigned row_bytes_;
  unsigned line_bytes_;
  MemoryTarget& memory_;
  Disturbance disturbance_;
  Cycle now_ = 0;
  std::deque<Read> reads_;      // In the order of their replies.
  unsigned bytes_replied_ = 0;  // Of the first.
  std::deque<Cycle> writes_due_;
};

}  // namespace gyre::sim
