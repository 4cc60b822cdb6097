// The Verilated GPU with its memory port, from power-on until something throws.
#pragma once

#include <memory>

#include "sim/rtl/memory_port.h"
#include "spec/spec.h"

namespace gyre::sim {

class ClockedGpu {
 public:
  // Resets the circuit, and waits until it is ready.
  ClockedGpu(std::unique_ptr<Circuit> circuit, const Config& config, MemoryTarget& memory,
             std::uint32_t disturbance = 0);

  // Each takes two cycles.
  std::uint32_t read(spec::Register name);
  void write(spec::Register name, std::uint32_t value);

  [[nodiscard]] bool busy() const { return outputs_.busy; }
  void tick() {
    circuit_->tick(inputs_, outputs_);
    port_.tick(outputs_.memory, inputs_.memory);
  }

 private:
  std::unique_ptr<Circuit> circuit_;
  MemoryPort port_;
  Inputs inputs_{};
  Outputs outputs_{};
};

}  // namespace gyre::sim
