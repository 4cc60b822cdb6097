// Generates random programs that sample random images, each from a seed.
#pragma once

#include "tests/model/generator.h"

namespace gyre::test {

// The memory around each image and its rows holds `guard`, which no sample may see.
RandomProgram generate_sampling(const Config& config, Word seed, Word guard = 0);

}  // namespace gyre::test
