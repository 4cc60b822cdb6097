// Random configurations, each from a seed.
#pragma once

#include "sim/model/instruction.h"
#include "spec/config.h"

namespace gyre::test {

Config random_config(sim::Word seed, const std::vector<std::string>& overrides = {});

}  // namespace gyre::test
