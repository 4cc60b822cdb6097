// What a simulated back end can share with another, or show to a tool. Each may be null.
#pragma once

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
};

}  // namespace gyre::sim
