// The register sequences that start the hardware and read back what happened.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "driver/core/launch.h"
#include "spec/link.h"

namespace gyre::driver {

// Runs one part of a launch whose other registers are set. A limit of 0 is none.
spec::Fault run_part(Link& link, const Part& part, std::uint64_t cycle_limit);

std::uint64_t read_counter(Link& link, spec::Counter counter);

// One line with the cause, the kernel, the PC, the address if there is one, and the work-item.
std::string describe_fault(Link& link, spec::Fault fault, const Launch& launch);

}  // namespace gyre::driver
