#include "sim/rtl/clocked_gpu.h"

#include <stdexcept>

namespace gyre::sim {

ClockedGpu::ClockedGpu(std::unique_ptr<Circuit> circuit, const Config& config, MemoryTarget& memory,
                       std::uint32_t disturbance)
    : circuit_(std::move(circuit)), port_(config, circuit_->row_bytes(), memory, disturbance) {
  constexpr int kResetCycles = 8;
  constexpr int kMaxCyclesAfterReset = 1 << 16;
  inputs_.reset = true;
  for (int cycle = 0; cycle < kResetCycles; ++cycle) circuit_->tick(inputs_, outputs_);
  inputs_.reset = false;
  for (int cycle = 0; busy(); ++cycle) {
    if (cycle > kMaxCyclesAfterReset) throw std::runtime_error("the RTL stays busy after reset");
    tick();
  }
}

std::uint32_t ClockedGpu::read(spec::Register name) {
  inputs_.register_index = static_cast<std::uint32_t>(name);
  tick();
  tick();
  return outputs_.register_data;
}

void ClockedGpu::write(spec::Register name, std::uint32_t value) {
  inputs_.register_index = static_cast<std::uint32_t>(name);
  inputs_.register_data = value;
  inputs_.register_write = true;
  tick();
  inputs_.register_write = false;
  tick();
}

}  // namespace gyre::sim
