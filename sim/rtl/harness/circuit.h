// The Verilated GPU as the back end sees it: pins and a clock. This is all that crosses between
// Gyre and the shared library that is built for each configuration.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/lockstep/trace.h"
#include "sim/rtl/harness/probe.h"

namespace gyre::sim {

// Room for the longest line, and so for the widest row.
using LineData = std::array<std::byte, 128>;

struct MemoryRequest {
  bool valid;
  bool write;
  std::uint16_t id;
  std::uint32_t address;
  std::array<std::uint64_t, sizeof(LineData) / 64> strobe;
  LineData data;

  [[nodiscard]] bool writes_byte(unsigned at) const {
    return (strobe[at / 64] >> at % 64 & 1) != 0;
  }
};

struct MemoryResponse {
  bool ready;
  bool written;
  bool valid;
  std::uint16_t id;
  LineData data;
};

// The ports of the top module.
struct Inputs {
  bool reset;
  bool register_write;
  std::uint32_t register_index;
  std::uint32_t register_data;
  MemoryResponse memory;
};

struct Outputs {
  bool busy;
  std::uint32_t register_data;
  MemoryRequest memory;
};

class Circuit {
 public:
  virtual ~Circuit() = default;

  // Bytes that the memory port moves at once.
  [[nodiscard]] virtual unsigned row_bytes() const = 0;

  // The clock edge that begins a cycle: takes that cycle's inputs and gives its outputs. Throws if
  // an assertion fails or the trace sink throws, after which the circuit can only be destroyed.
  virtual void tick(const Inputs& inputs, Outputs& outputs) = 0;
};

}  // namespace gyre::sim

// The library's one symbol. The seed gives the circuit's random state. Both pointers may be null.
extern "C" __attribute__((visibility("default"))) gyre::sim::Circuit* gyre_new_circuit(
    gyre::sim::TraceSink* sink, gyre::sim::Probe* probe, std::uint32_t seed);
