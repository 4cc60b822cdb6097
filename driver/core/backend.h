// Opens a back end, and makes sure that it is the machine that was asked for.
#pragma once

#include <memory>

#include "sim/model/attachments.h"
#include "spec/link.h"
#include "spec/options.h"

namespace gyre::driver {

std::unique_ptr<Link> open_backend(const DeviceOptions& options,
                                   const sim::Attachments& attached = {});

// Throws, naming the key, if the device's own registers disagree with the configuration.
void check_identity(Link& link, const Config& config);

}  // namespace gyre::driver
