// The RTL's arithmetic units against the reference, in every value and flag.
#include <fmt/core.h>

#include <bit>
#include <catch2/catch.hpp>

#include "tests/arithmetic/operands.h"
#include "tests/arithmetic/units.h"

namespace gyre::test {
namespace {

using spec::Op;
using spec::Unit;

bool is_float(Op op) {
  return encoding(op).name.starts_with('f') && encoding(op).unit != Unit::Memory;
}

std::vector<Op> ops_of(std::initializer_list<Unit> units) {
  std::vector<Op> ops;
  for (std::size_t index = 0; index < spec::kEncodings.size(); ++index) {
    for (const Unit unit : units) {
      if (spec::kEncodings[index].unit == unit) ops.push_back(static_cast<Op>(index));
    }
  }
  return ops;
}

std::vector<Op> all_ops() {
  return ops_of({Unit::Alu, Unit::Branch, Unit::Memory, Unit::Multiply, Unit::Divide, Unit::Float,
                 Unit::FloatToInt});
}

// Compares every result that comes out of the units, and fails on the first that differs.
class Checker {
 public:
  void issue(const Instruction& instruction) {
    units_.issue(instruction);
    ++issued_;
  }

  // Gathers cases into the lanes of one instruction.
  void add(Op op, const Operands& operands) {
    if (filled_ > 0 && gathered_.op != op) flush();
    gathered_.op = op;
    gathered_.lanes.at(filled_++) = operands;
    if (filled_ == kLanes) flush();
  }

  void add_in_every_mode(Op op, Operands operands) {
    for (int mode = 0; mode < (encoding(op).rounds ? kRoundings : 1); ++mode) {
      operands.rounding = static_cast<Rounding>(mode);
      add(op, operands);
    }
  }

  void finish() {
    flush();
    units_.drain();
    REQUIRE(checked_ >= issued_);
  }

  // From the operands to the result.
  int cycles(const Instruction& instruction) {
    issue(instruction);
    units_.drain();
    return cycles_;
  }

  Units& units() { return units_; }

 private:
  void flush() {
    if (std::exchange(filled_, 0) > 0) issue(gathered_);
  }

  void check(const Instruction& instruction, const Answers& answers, int cycles) {
    const Op op = instruction.op;
    for (int lane = 0; lane < kLanes; ++lane) {
      if ((instruction.mask >> lane & 1) == 0) continue;
      const Operands& in = instruction.lanes[lane];
      const Answer right =
          is_float(op) ? float_answer(op, in) : Answer{integer_answer(op, in.a, in.b)};
      if (answers[lane] == right) continue;
      FAIL(
          fmt::format("{} {:08x} {:08x} {:08x} in mode {} gave {:08x} and flags {:05b}, "
                      "not {:08x} and {:05b}",
                      encoding(op).name, in.a, in.b, in.c, static_cast<int>(in.rounding),
                      answers[lane].value, answers[lane].flags, right.value, right.flags));
    }
    ++checked_;
    cycles_ = cycles;
  }

  Units units_{std::bind_front(&Checker::check, this)};
  Instruction gathered_;
  int filled_ = 0, cycles_ = 0;
  std::uint64_t issued_ = 0, checked_ = 0;
};

// Instructions of all units follow each other, and overlap in the pipelines.
void check_random(const std::vector<Op>& ops, int instructions, std::uint64_t seed) {
  Checker checker;
  RandomOperands random(seed);
  for (int count = 0; count < instructions; ++count) {
    Instruction instruction{ops[random.below(ops.size())]};
    const bool floats = encoding(instruction.op).rs1 == spec::File::Float;
    for (Operands& lane : instruction.lanes) lane = floats ? random.floats() : random.integers();
    if (encoding(instruction.op).unit == Unit::Divide) {
      if (random.below(2) == 0) instruction.mask = 1 + random.below(instruction.mask);
      checker.units().set_divider_wait(random.below(8) == 0 ? 2 : 0);
    }
    checker.issue(instruction);
  }
  checker.finish();
}

Instruction in_all_lanes(Op op, std::uint32_t a, std::uint32_t b) {
  Instruction instruction{op};
  instruction.lanes.fill({a, b});
  return instruction;
}

TEST_CASE("the reference gives results worked out by hand") {
  using enum Rounding;
  // 1 + 2^-24 is a tie.
  CHECK(float_answer(Op::FaddS, {0x3f800000, 0x33800000}) == Answer{0x3f800000, kInexact});
  CHECK(float_answer(Op::FaddS, {0x3f800000, 0x33800000, 0, NearestAway}) ==
        Answer{0x3f800001, kInexact});
  CHECK(float_answer(Op::FsubS, {0x3f800000, 0x3f800000, 0, Down}) == Answer{0x80000000});
  CHECK(float_answer(Op::FaddS, {0x7f7fffff, 0x7f7fffff, 0, Down}) ==
        Answer{0x7f7fffff, kOverflow | kInexact});
  // Both round to 2^-126. With a wider exponent, (1 - 2^-24) * 2^-126 would not.
  CHECK(float_answer(Op::FmulS, {0x3f7fffff, 0x00800000}) ==
        Answer{0x00800000, kUnderflow | kInexact});
  CHECK(float_answer(Op::FmulS, {0x3f800001, 0x007fffff}) == Answer{0x00800000, kInexact});
  CHECK(float_answer(Op::FmaddS, {0x7f800000, 0, 0x7fc00000}) == Answer{0x7fc00000, kInvalid});
  CHECK(float_answer(Op::FdivS, {0xbf800000, 0}) == Answer{0xff800000, kDivideByZero});
  CHECK(float_answer(Op::FcvtWuS, {0xbf000000, 0, 0, Down}) == Answer{0, kInvalid});
}

TEST_CASE("every instruction is right for all combinations of corner values") {
  Checker checker;
  const std::vector<std::uint32_t> unused{0x7f800001};
  for (const Op op : all_ops()) {
    for (const std::uint32_t a : corners()) {
      for (const std::uint32_t b : corners()) {
        for (const std::uint32_t c : encoding(op).rs3 == spec::File::None ? unused : corners()) {
          checker.add_in_every_mode(op, {a, b, c});
        }
      }
    }
  }
  checker.finish();
}

TEST_CASE("a random mix of all instructions is right") { check_random(all_ops(), 200'000, 1); }

TEST_CASE("random floating-point instructions are right") {
  check_random(ops_of({Unit::Float, Unit::FloatToInt}), 300'000, 2);
}

TEST_CASE("random divisions and square roots are right") {
  check_random(ops_of({Unit::Divide}), 60'000, 3);
}

TEST_CASE("a difference that underflows to zero keeps its sign") {
  Checker checker;
  checker.add_in_every_mode(Op::FmsubS, {0x9bffe000, 0xa2c00020, 0x0017fd04});
  checker.add_in_every_mode(Op::FnmsubS, {0x9bffe000, 0xa2c00020, 0x0017fd04});
  checker.finish();
}

TEST_CASE("the square root of an exact square is exact in every mode") {
  Checker checker;
  for (std::uint32_t root = 1; root < 4096; ++root) {
    checker.add_in_every_mode(Op::FsqrtS, {std::bit_cast<std::uint32_t>(1.0F * root * root)});
  }
  checker.finish();
}

TEST_CASE("the divider takes the documented number of cycles") {
  Checker checker;
  CHECK(checker.cycles(in_all_lanes(Op::Divu, 1'000'000, 1000)) == 6);
  CHECK(checker.cycles(in_all_lanes(Op::Rem, 1'000'000, 7)) == 12);
  CHECK(checker.cycles(in_all_lanes(Op::Div, -1'000'000, 7)) == 13);
  CHECK(checker.cycles(in_all_lanes(Op::FdivS, 0x40400000, 0x40000000)) == 11);
  CHECK(checker.cycles(in_all_lanes(Op::FsqrtS, 0x40400000, 0)) == 11);
}

TEST_CASE("an inactive lane does not slow the divider") {
  Checker checker;
  for (Instruction instruction :
       {in_all_lanes(Op::Div, 100, 7), in_all_lanes(Op::FdivS, 0x40400000, 0x40000000)}) {
    const int usual = checker.cycles(instruction);
    instruction.lanes[0] = {0x80000001, 0x7f000000};
    CHECK(checker.cycles(instruction) > usual);
    instruction.mask &= ~1U;
    CHECK(checker.cycles(instruction) == usual);
  }
}

TEST_CASE("many more random instructions are right", "[.long]") {
  check_random(all_ops(), 5'000'000, 4);
  check_random(ops_of({Unit::Float, Unit::FloatToInt}), 25'000'000, 5);
  check_random(ops_of({Unit::Divide}), 3'000'000, 6);
}

TEST_CASE("a million cases of each operation are right in each mode, and ten of multiply-add",
          "[.soak]") {
  for (const Op op : all_ops()) {
    if (!is_float(op)) continue;
    Checker checker;
    RandomOperands random(static_cast<std::uint64_t>(op));
    // The multiply-add has four forms.
    const int cases = encoding(op).rs3 == spec::File::None ? 1'000'000 : 2'500'000;
    const bool floats = encoding(op).rs1 == spec::File::Float;
    for (int count = 0; count < cases; ++count)
      checker.add_in_every_mode(op, floats ? random.floats() : random.integers());
    checker.finish();
  }
}

TEST_CASE("the square root of every float from 1 to 4 is right", "[.long]") {
  Checker checker;
  for (std::uint32_t a = 0x3f800000; a < 0x40800000; ++a) checker.add(Op::FsqrtS, {a});
  checker.finish();
}

}  // namespace
}  // namespace gyre::test
