// Checks the RTL against the instruction semantics, thread by thread, as it runs.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>

#include "sim/lockstep/trace.h"
#include "sim/model/memory.h"
#include "sim/model/registers.h"
#include "sim/model/stopped.h"
#include "spec/config.h"

namespace gyre::sim {

// Thrown by any call below, and by those of TraceSink, at the first difference.
struct Difference : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// All calls come from one thread at a time.
class Lockstep : public TraceSink {
 public:
  // `registers` holds what the host has written. `memory` is the RTL's own, and outlives the
  // launch.
  virtual void launch_started(const Registers& registers, const Memory& memory) = 0;

  // Called before the RTL writes to its memory: bit i of the mask stands for byte `address + i`.
  virtual void about_to_write(std::uint32_t address, std::uint64_t byte_mask) = 0;

  // As they were when the first of them faulted.
  virtual Stopped& threads() = 0;

  // Unless the launch faulted, checks that every thread has run to its end, and compares memory.
  virtual void launch_ended(bool faulted) = 0;
};

std::unique_ptr<Lockstep> make_lockstep(const Config& config);

}  // namespace gyre::sim
