// Seeded damage to a reader's input.
#pragma once

#include <span>
#include <string>

#include "tests/model/dice.h"

namespace gyre::test {

// Changes a few bits, bytes or words in place.
void damage(std::span<std::byte> bytes, Dice& dice);

std::string random_bytes(std::size_t count, Dice& dice);

}  // namespace gyre::test
