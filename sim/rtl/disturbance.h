// Seeded bad timing for the memory port, which reaches states that a steady memory never does.
#pragma once

#include <cstdint>
#include <random>

#include "sim/rtl/memory_timing.h"

namespace gyre::sim {

class Disturbance {
 public:
  // With a seed of 0, nothing is delayed.
  explicit Disturbance(std::uint32_t seed) : active_(seed != 0), engine_(seed) {}

  [[nodiscard]] bool active() const { return active_; }

  // Mostly short, and now and then long enough for many later answers to pass.
  Cycle delay() {
    if (!active_) return 0;
    const Cycle bound = engine_() % 16 == 0 ? 256 : 8;
    return engine_() % bound;
  }

  // Stalls come singly, and in bursts that let queues fill.
  bool stalls() {
    if (!active_) return false;
    if (engine_() % (in_burst_ ? 32 : 512) == 0) in_burst_ = !in_burst_;
    return in_burst_ || engine_() % 8 == 0;
  }

 private:
  bool active_;
  bool in_burst_ = false;
  std::minstd_rand engine_;
};

}  // namespace gyre::sim
