// The half of `gyre profile`, `check` or `debug` that works inside the program, beside the device.
#pragma once

#include <string>

#include "driver/core/launch.h"
#include "driver/core/statistics.h"
#include "sim/model/attachments.h"

namespace gyre::driver {

// Its calls come from one thread at a time.
class Inspector {
 public:
  virtual ~Inspector() = default;

  virtual void attach(sim::Attachments& to) = 0;
  // The launch lasts until `launch_ended`.
  virtual void launch_starts(const Launch& launch) = 0;
  // `fault` is the message for the user, or empty.
  virtual void launch_ended(const LaunchRecord& record, const std::string& fault) = 0;
  // An API has refused something that a correct program never asks for.
  virtual void misused(const std::string& /*how*/) {}
};

// Null if the options name no tool.
std::unique_ptr<Inspector> make_inspector(const DeviceOptions& options, Allocator& allocator);

}  // namespace gyre::driver
