// What a simulated back end can share with another, or show to a tool. Each may be null.
#pragma once

#include <cstdint>
#include <memory>

namespace gyre::sim {

class Memory;
class Monitor;
class PostMortem;
class Probe;

struct Attachments {
  std::shared_ptr<Memory> memory{};
  Monitor* monitor = nullptr;         // For the model.
  Probe* probe = nullptr;             // For the RTL,
  bool waves = false;                 // which is then built to write waveforms too.
  PostMortem* post_mortem = nullptr;  // For the RTL in lockstep.
  // For the RTL. Unless it is 0, it seeds the state at power-on and a memory that stalls and
  // reorders at random.
  std::uint32_t disturbance = 0;
};

}  // namespace gyre::sim
