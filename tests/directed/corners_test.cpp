// Corners of the RTL's timing that random programs reach seldom or never.
#include <catch2/catch.hpp>

#include "sim/rtl/rtl.h"
#include "tests/model/assembler.h"
#include "tests/model/kernel.h"

namespace gyre::test {
namespace {

// The first thread loops, and then jumps back to a jump to where its warp waits. It stores `trips`
// before a barrier, after which the second warp copies that word.
Kernel merging_after(Word trips, Word lanes) {
  using enum spec::Op;
  Assembler a;
  const Label body = a.new_label();
  const Label merge = a.new_label();
  const Label barrier = a.new_label();
  a.load_constant(x1, kData);
  a.load_constant(x2, trips);
  a(Csrrs, x3, spec::Csr::WarpId, x0);
  a(Bne, x3, x0, barrier);
  a(Csrrs, x3, spec::Csr::LaneId, x0);
  a(Bne, x3, x0, merge);
  a(Jal, x0, body);
  const Label hop = a.here();
  a(Jal, x5, merge);  // With the same link register, it would wait for the other jump.
  a.place(body);
  const Label loop = a.here();
  a(Addi, x3, x3, 1);
  a(Bne, x3, x2, loop);
  // While these stall, fetch gets both jumps into the buffer.
  a(Divu, x4, x1, x2);
  a(Divu, x4, x4, x2);
  a(Jal, x0, hop);
  a.place(merge);
  a(Divu, x4, x1, x2);
  a(Divu, x4, x4, x2);
  a(Sw, x2, x1, 0);
  a.place(barrier);
  a(GyBarrier);
  a(Lw, x4, x1, 0);
  a(Csrrs, x3, spec::Csr::WarpId, x0);
  a(Sh2add, x1, x3, x1);
  a(Sw, x4, x1, 0);
  a(GyExit);
  return {.code = a.finish(), .data = {0, 0}, .group_size = {2 * lanes, 1, 1}, .limit = 100'000};
}

TEST_CASE("a path that tires as it merges has not arrived at a barrier") {
  const Config config = Config::load("small");
  const auto rtl = sim::make_rtl(config, false);
  // A path tires after 512 backward jumps.
  for (Word trips = 500; trips < 520; ++trips) {
    const Result result = run(*rtl, merging_after(trips, config.number("lanes")));
    CHECK(result.fault == spec::Fault::None);
    CHECK(result.data[1] == trips);
  }
}

TEST_CASE("a slow `lr.w` does not spoil the reservation of a later one") {
  using enum spec::Op;
  Assembler a;
  a.load_constant(x1, kData);
  a.load_constant(x2, spec::kLocalStart);
  a(Sw, x0, x2, 0);
  a(LrW, x3, x1);  // Misses the cache.
  a(LrW, x4, x2);
  a(ScW, x5, x1, x2);
  a(Sw, x5, x1, 0);
  a(GyExit);
  const Result result =
      run(*sim::make_rtl(Config::load("small"), false), {.code = a.finish(), .data = {7}});
  CHECK(result.data[0] == 0);
}

}  // namespace
}  // namespace gyre::test
