// The cycle-accurate back end: the RTL under Verilator.
#pragma once

#include <memory>

#include "sim/model/attachments.h"
#include "spec/config.h"
#include "spec/link.h"

namespace gyre::sim {

// Builds the simulator if it is not cached, with progress on standard error, and throws if that
// fails. After a failed assertion or a lockstep difference, `wait` resets the device and throws;
// memory and the registers that the host wrote keep their values.
std::unique_ptr<Link> make_rtl(const Config& config, bool lockstep,
                               const Attachments& attached = {});

}  // namespace gyre::sim
