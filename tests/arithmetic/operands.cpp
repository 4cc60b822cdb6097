#include "tests/arithmetic/operands.h"

#include <algorithm>
#include <array>

namespace gyre::test {
namespace {

constexpr int kBias = 127;

int exponent_of(std::uint32_t bits) { return static_cast<int>(bits >> 23 & 0xff); }

}  // namespace

const std::vector<std::uint32_t>& corners() {
  static const std::vector<std::uint32_t> all = [] {
    std::vector<std::uint32_t> values;
    for (const std::uint32_t magnitude :
         {0x00000000, 0x00000001, 0x00000003, 0x0000001f, 0x00007fff, 0x00008000,
          0x007fffff, 0x00800000, 0x00800001, 0x33800000, 0x3f000000, 0x3f7fffff,
          0x3f800000, 0x3f800001, 0x3fc00000, 0x4effffff, 0x4f000000, 0x4f800000,
          0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fc00000, 0x7fffffff}) {
      values.insert(values.end(), {magnitude, magnitude | kSign});
    }
    return values;
  }();
  return all;
}

// Random bits, or a few runs of ones, along which carries travel far.
std::uint32_t RandomOperands::pattern() {
  if (below(3) == 0) return engine_();
  std::uint32_t bits = 0;
  for (std::uint32_t edges = below(5); edges > 0; --edges) bits ^= ~0U >> below(32);
  return bits;
}

std::uint32_t RandomOperands::integer() {
  const std::uint32_t bits = pattern();
  const std::uint32_t magnitude = bits >> (below(2) == 0 ? 0 : below(32));
  return below(8) == 0 ? -magnitude : magnitude;
}

Operands RandomOperands::integers() {
  Operands operands{integer(), integer(), integer(), static_cast<Rounding>(below(kRoundings))};
  // Nearly equal, or with a quotient near a power of two.
  if (below(4) == 0) operands.b = operands.a >> (below(2) == 0 ? 0 : below(32));
  if (below(8) == 0) operands.b += below(3) - 1;
  return operands;
}

std::uint32_t RandomOperands::exponent() {
  constexpr std::array kEdges{0, 0, 1, kBias, kBias + 23, kBias + 31, 254};
  return below(2) == 0 ? below(256) : kEdges.at(below(kEdges.size()));
}

std::uint32_t RandomOperands::float_near(int exponent, int spread) {
  const int field = std::clamp(exponent - spread + static_cast<int>(below(2 * spread + 1)), 0, 255);
  const std::uint32_t sign = below(2) * kSign;
  return sign | field << 23 | (pattern() & 0x7fffff);
}

Operands RandomOperands::floats() {
  Operands operands = integers();
  operands.a = float_near(exponent(), 1);
  // The second operand is unrelated, or close, or steers a product or a quotient to an edge.
  const int first = exponent_of(operands.a);
  const int target = exponent();
  const std::array seconds{target, first, target + kBias - first, first + kBias - target};
  const int second = seconds.at(below(seconds.size()));
  operands.b = float_near(second, below(2) == 0 ? 1 : 28);
  // The third is unrelated, or overlaps the product, or all but cancels it.
  const std::uint32_t product = float_answer(spec::Op::FmulS, operands).value;
  const std::uint32_t kind = below(4);
  if (kind == 0) operands.c = float_near(exponent(), 1);
  if (kind == 1) operands.c = float_near(exponent_of(product), 2);
  if (kind == 2) operands.c = float_near(exponent_of(product), 56);
  if (kind == 3) operands.c = product + below(5) - 2;
  return operands;
}

}  // namespace gyre::test
