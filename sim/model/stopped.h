// The threads of a launch that stands still, as a debugger sees them. They are counted from 0.
#pragma once

#include <optional>

#include "sim/model/launch.h"

namespace gyre::sim {

struct ThreadState {
  Id global_id;
  Id local_id;
  Id group_id;
  Word pc;
};

class Stopped {
 public:
  virtual ~Stopped() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // Nothing if there is no live thread at this index.
  [[nodiscard]] virtual std::optional<ThreadState> thread(std::size_t index) const = 0;
  virtual Word& reg(std::size_t index, unsigned number) = 0;
  // Null for an address that the thread may not read.
  virtual std::byte* byte(std::size_t index, Word address) = 0;
};

// Is shown the RTL's threads when a launch has faulted.
class PostMortem {
 public:
  virtual ~PostMortem() = default;
  virtual void examine(Stopped& threads, const Fault& fault) = 0;
};

}  // namespace gyre::sim
