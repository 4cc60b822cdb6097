// What each arithmetic instruction must give. It shares no code with the RTL or with the model.
#pragma once

#include <cstdint>

#include "spec/instructions.h"
#include "spec/spec.h"

namespace gyre::test {

enum class Rounding : std::uint8_t { NearestEven, TowardZero, Down, Up, NearestAway };
constexpr int kRoundings = 5;

constexpr std::uint32_t kSign = 0x80000000;

// As in `fflags`.
constexpr unsigned kInexact = 1, kUnderflow = 2, kOverflow = 4, kDivideByZero = 8, kInvalid = 16;

struct Operands {
  std::uint32_t a = 0, b = 0, c = 0;
  Rounding rounding = Rounding::NearestEven;
};

struct Answer {
  std::uint32_t value = 0;  // For a conditional branch, whether it is taken.
  unsigned flags = 0;

  bool operator==(const Answer&) const = default;
};

// An immediate is passed as `b`.
std::uint32_t integer_answer(spec::Op op, std::uint32_t a, std::uint32_t b);
Answer float_answer(spec::Op op, const Operands& operands);

}  // namespace gyre::test
