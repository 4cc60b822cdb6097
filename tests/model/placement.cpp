#include "tests/model/placement.h"

#include <algorithm>

namespace gyre::test {
namespace {

// What the largest random program takes, with its stacks on the largest machine, and its code.
constexpr Word kMostBytes = 128 << 20;
constexpr Word kMostCodeBytes = 1 << 20;

Word granules_within(Dice& dice, Word bytes) {
  return spec::kGranule * dice.between(0, bytes / spec::kGranule);
}

}  // namespace

Placement random_placement(Dice& dice, const Config& config) {
  Placement place;
  const Word spare = std::max(config.number("memory.size"), kMostBytes) - kMostBytes;
  if (spare == 0) return place;
  const Word before = granules_within(dice, spare);
  place.data += before;
  place.gap = granules_within(dice, dice.pick({0U, spare - before}));
  // Seldom far, since the model decodes the whole of the window below the code too.
  const Word farthest = spec::kGlobalStart - spec::kProgramStart - kMostCodeBytes;
  place.code += granules_within(dice, dice.one_in(24) ? farthest : dice.pick({0U, 1U << 16}));
  return place;
}

}  // namespace gyre::test
