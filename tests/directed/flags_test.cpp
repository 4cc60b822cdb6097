// What random programs seldom show of the floating-point status. Exception flags accrue, so an
// earlier instruction's usually hide a wrong one.
#include "tests/directed/machine.h"
#include "tests/model/writer.h"

namespace gyre::test {
namespace {

TEST_CASE_METHOD(Machine, "each instruction raises the model's flags", "[.flags]") {
  using enum spec::Op;
  using spec::File;
  constexpr Word kThreads = 2048;
  Assembler a;
  a(Csrrs, x1, spec::Csr::GlobalIdX, x0);
  a.load_constant(x2, kData);
  a(Sh2add, x1, x1, x2);
  a(Lw, x2, x1, 0);
  for (Word i = 0; i < 3; ++i) a(Flw, f1 + i, x1, 4 * i);
  for (const spec::Op op :
       ops_of({spec::Unit::Float, spec::Unit::FloatToInt, spec::Unit::Divide})) {
    const spec::Encoding& row = sim::encoding(op);
    for (Word mode = 0; mode < (row.rounds ? 5 : 1); ++mode) {
      std::vector<Word> operands{row.rd == File::Float ? f4 : Reg{x3}};
      for (Reg next = f1; const File file : {row.rs1, row.rs2, row.rs3}) {
        if (file != File::None) operands.push_back(file == File::Float ? next++ : Reg{x2});
      }
      if (row.rounds) operands.push_back(mode);
      a.emit(op, operands);
      a(Csrrw, x4, spec::Csr::Fflags, x0);
    }
  }
  a(GyExit);

  Kernel kernel{.code = a.finish(), .group_size = {16, 1, 1}, .groups = {kThreads / 16, 1, 1}};
  Dice dice(1);
  for (Word i = 0; i < kThreads + 2; ++i) {
    const Word special = dice.pick<Word>({0, 1, 0x7f80'0000, 0x7f80'0001, 0x7fc0'0000});
    kernel.data.push_back(dice.one_in(4) ? special | dice.below(2) << 31 : dice.operand());
  }
  rtl = sim::make_rtl(config, /*lockstep=*/true);
  run_to_end(kernel);
}

TEST_CASE_METHOD(Machine, "a new rounding mode holds for the very next instruction", "[machine]") {
  using enum spec::Op;
  constexpr Word kTowardZero = 1;
  constexpr Word kUp = 3;
  constexpr Word kDynamic = 7;
  Assembler a;
  a.load_constant(x1, kData);
  a(Flw, f1, x1, 0);
  a(Flw, f2, x1, 4);
  // The loop lets fetch run ahead.
  repeat(a, 4, [&] {
    for (const Word mode : {kUp, kTowardZero}) {
      a(Csrrwi, x0, spec::Csr::Frm, mode);
      a(FaddS, f3, f1, f2, kDynamic);
      a(Fsw, f3, x1, mode == kUp ? 0 : 4);
    }
  });
  a(GyExit);
  const Result result = run_to_end({.code = a.finish(), .data = {0x3f80'0000, 1}});
  CHECK(result.data == std::vector<Word>{0x3f80'0001, 0x3f80'0000});
}

}  // namespace
}  // namespace gyre::test
