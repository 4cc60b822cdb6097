// Whose turn it is: among the warps of a core, and among the paths of a warp.
#include "tests/directed/machine.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using spec::Csr;

TEST_CASE_METHOD(Machine, "a warp gets on while all the others spin", "[machine]") {
  const Word warps = config.number("warps");
  // Bare jumps take all that fetch can give, and sums all that issue can.
  for (const int sums : {0, 30}) {
    for (Word chosen = 0; chosen < warps; ++chosen) {
      CAPTURE(sums, chosen);
      Assembler a;
      const Label work = a.new_label();
      a(Csrrs, x1, Csr::WarpId, x0);
      a(Addi, x1, x1, -chosen);
      a(Beq, x1, x0, work);
      const Label spin = a.here();
      for (int i = 0; i < sums; ++i) a(Addi, x2 + i % 8, x0, 0);
      a(Jal, x0, spin);
      a.place(work);
      repeat(a, 8, [] {});
      a(Ebreak);
      const Kernel kernel{.code = a.finish(), .group_size = {warps * lanes, 1, 1}, .limit = 50'000};
      CHECK(run(*rtl, kernel).fault == spec::Fault::Breakpoint);
    }
  }
}

struct Paths : Machine {
  // After `together`, one lane runs `first` and raises a flag. Gives whether the other waited.
  bool waits_for(const auto& together, const auto& first) {
    Assembler a;
    const Label merge = a.new_label();
    a.load_constant(x1, kData);
    a(Csrrs, x2, Csr::LaneId, x0);
    together(a);
    a(Bne, x2, x0, merge);
    first(a);
    a(Sw, x1, x1, 0);
    a.place(merge);
    a(Lw, x3, x1, 0);
    a(Sh2add, x1, x2, x1);
    a(Sw, x3, x1, 0);
    a(GyExit);
    return run_to_end({.code = a.finish(), .data = {0, 0}, .group_size = {2, 1, 1}}).data[1] != 0;
  }

  static void nothing(Assembler& /*a*/) {}
  static void poll(Assembler& a) { a(GyLw, x3, x1, 0); }
  static auto loop(Word trips, void (*body)(Assembler&)) {
    return [=](Assembler& a) { repeat(a, trips, [&] { body(a); }); };
  }
};

TEST_CASE_METHOD(Paths, "a path gives way after 512 rounds, or 8 that poll", "[machine]") {
  CHECK(waits_for(nothing, loop(500, nothing)));
  CHECK_FALSE(waits_for(nothing, loop(520, nothing)));
  CHECK(waits_for(nothing, loop(7, poll)));
  CHECK_FALSE(waits_for(nothing, loop(12, poll)));
}

TEST_CASE_METHOD(Paths, "a poll weighs on one round, and only if lanes wait", "[machine]") {
  CHECK(waits_for(nothing, [](Assembler& a) {
    poll(a);
    loop(400, nothing)(a);
  }));
  CHECK(waits_for(loop(20, poll), loop(500, nothing)));
}

TEST_CASE_METHOD(Paths, "indirect jumps tire a path, and forward branches do not", "[machine]") {
  CHECK(waits_for(nothing, loop(400, [](Assembler& a) {
                    const Label next = a.new_label();
                    a(Beq, x0, x0, next);
                    a.place(next);
                    a(Addi, x3, x0, -1);
                  })));
  CHECK_FALSE(waits_for(nothing, loop(400, [](Assembler& a) {
                          const Label next = a.new_label();
                          a.load_address(x3, next);
                          a(Jalr, x0, x3, 0);
                          a.place(next);
                        })));
}

}  // namespace
}  // namespace gyre::test
