// The RTL back end's own memory: device memory with the configured timing.
#pragma once

#include "sim/lockstep/lockstep.h"
#include "sim/model/memory.h"
#include "sim/rtl/memory_port.h"

namespace gyre::sim {

class SimulatedMemory final : public MemoryTarget {
 public:
  // `lockstep` and `probe` may be null.
  SimulatedMemory(const Config& config, Memory& memory, Lockstep* lockstep, Probe* probe = nullptr)
      : memory_(memory), lockstep_(lockstep), probe_(probe), timing_(config) {}

  [[nodiscard]] bool ready(Cycle now) const override { return timing_.ready(now); }
  Cycle read(Cycle now, std::uint32_t address, std::span<std::byte> line) override;
  Cycle write(Cycle now, const MemoryRequest& request, unsigned bytes) override;

 private:
  void check(const char* what, std::uint32_t address, std::size_t bytes) const;
  Cycle accept(Cycle now, const MemoryTiming::Access& access);

  Memory& memory_;
  Lockstep* lockstep_;
  Probe* probe_;
  MemoryTiming timing_;
};

}  // namespace gyre::sim
