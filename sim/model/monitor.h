// Watches the model at work. With a monitor, the model uses one host thread.
#pragma once

#include "sim/model/batch.h"

namespace gyre::sim {

class Monitor {
 public:
  virtual ~Monitor() = default;

  virtual void batch_started(Batch& /*batch*/) {}
  // The active threads are about to execute the instruction at the batch's PC.
  virtual void before(Batch& batch) = 0;
  // Each thread of a work-group is at a barrier, or has exited.
  virtual void barrier_opens(Batch& /*batch*/, std::span<const Slice> /*group*/) {}
  virtual void faulted(Batch& /*batch*/, const Fault& /*fault*/) {}
};

}  // namespace gyre::sim
