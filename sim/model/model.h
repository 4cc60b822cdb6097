// The functional model: a fast back end that gives the hardware's results, but no cycles.
#pragma once

#include <memory>

#include "sim/model/attachments.h"
#include "sim/model/simd.h"
#include "spec/config.h"
#include "spec/link.h"

namespace gyre::sim {

std::unique_ptr<Link> make_model(const Config& config, const Attachments& attached = {});

// The same, with the choice of how to use the host.
std::unique_ptr<Link> make_model(const Config& config, Simd simd, unsigned threads,
                                 const Attachments& attached = {});

}  // namespace gyre::sim
