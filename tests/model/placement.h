// Chooses where a random program lies in memory, so that every bit of an address matters.
#pragma once

#include "spec/config.h"
#include "tests/model/dice.h"
#include "tests/model/kernel.h"

namespace gyre::test {

Placement random_placement(Dice& dice, const Config& config);

}  // namespace gyre::test
