// Work that must go on side by side or at a certain rate, and the scheduler's choices.
#include <cstring>
#include <utility>

#include "tests/directed/machine.h"
#include "tests/model/tally.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using spec::Counter;
using spec::Csr;

struct Overlap : Machine {
  // Memory is so slow that each wait for it stands out.
  Overlap() {
    config = config.with("memory.latency=" + std::to_string(kLatency), "the test");
    rtl = sim::make_rtl(config, false);
  }

  // How many times a launch waits for memory, more than one that only exits.
  Word waits(Kernel kernel) {
    const Word cycles = run_to_end(kernel)[Counter::Cycles];
    Assembler a;
    a(GyExit);
    kernel.code = a.finish();
    return (cycles - run_to_end(kernel)[Counter::Cycles] + kLatency / 2) / kLatency;
  }

  static constexpr Word kLatency = 2000;
  Word misses = config.number("dcache.misses");
};

TEST_CASE_METHOD(Overlap, "as many misses overlap as the cache tracks", "[machine]") {
  for (const Word loads : {misses, misses + 1}) {
    Assembler a;
    a.load_constant(x1, kData);
    for (Word i = 0; i < loads; ++i) a(Lw, x2 + i, x1, i * line);
    a(GyExit);
    CHECK(waits({.code = a.finish(), .data = std::vector<Word>(loads * line)}) ==
          (loads == misses ? 1 : 2));
  }
}

TEST_CASE_METHOD(Overlap, "without a scoreboard, only other warps' misses overlap", "[.lean]") {
  constexpr Word kLoads = 3;
  const Word warps = config.number("warps");
  Assembler a;
  a.load_constant(x1, kData);
  a(Csrrs, x2, Csr::WarpId, x0);
  a(Addi, x3, x0, kLoads * line);
  a(Mul, x2, x2, x3);
  a(Add, x1, x1, x2);
  for (Word i = 0; i < kLoads; ++i) a(Lw, x2 + i, x1, i * line);
  a(GyExit);
  Kernel kernel{.code = a.finish(), .data = std::vector<Word>(warps * kLoads * line)};
  kernel.group_size[0] = warps * lanes;
  CHECK(waits(kernel) == kLoads);
}

TEST_CASE_METHOD(Overlap, "a hit passes misses, even if they take every place", "[machine]") {
  const auto cycles = [&](Word rounds) {
    Assembler a;
    a.load_constant(x1, kData);
    a(Lw, x2, x1, 0);
    a(Add, x1, x1, x2);
    for (Word i = 1; i <= misses; ++i) a(Lw, x7 + i, x1, i * line);
    a(Lw, x2, x1, 0);
    repeat(a, rounds, [&] { a(Add, x3, x2, x2); });
    a(GyExit);
    return run_to_end(
        {.code = a.finish(), .data = std::vector<Word>(misses * line)})[Counter::Cycles];
  };
  CHECK(cycles(100) == cycles(1));
}

TEST_CASE_METHOD(Overlap, "groups that fit the machine together run together", "[machine]") {
  Assembler a;
  a.load_constant(x1, kData);
  a(Lw, x2, x1, 0);
  a(Add, x1, x1, x2);
  a(Csrrs, x3, Csr::GroupIdX, x0);
  a(Addi, x2, x0, line);
  a(Mul, x2, x2, x3);
  a(Add, x1, x1, x2);
  a(Lw, x2, x1, line);
  a(GyExit);
  const Word groups = config.number("cores") * config.number("warps");
  CHECK(waits({.code = a.finish(),
               .data = std::vector<Word>(groups * line),
               .groups = {groups, 1, 1},
               .local_size = config.number("local.size") / 4}) == 2);
}

// Samples of an image of one row, with four bytes a texel.
Kernel sampling(Word texels, const auto& code) {
  spec::TextureDescriptor image{};
  image.base = kData + spec::kGranule;
  image.pitch = 4 * texels;
  image.last_x = texels - 1;
  image.channel_size = 2;
  image.kind = static_cast<Word>(spec::TexelKind::Unsigned);
  Assembler a;
  a(FmvWX, f2, x0);
  code(a);
  a(GyExit);
  Kernel kernel{.code = a.finish(),
                .data = std::vector<Word>(spec::kGranule / 4 + texels),
                .texture_table = kData,
                .textures = 1};
  std::memcpy(kernel.data.data(), &image, sizeof image);
  return kernel;
}

TEST_CASE_METHOD(Overlap, "the misses of samples overlap", "[.textured]") {
  const Kernel kernel = sampling(1024, [&](Assembler& a) {
    for (Word i = 1; i < 8; ++i) {
      a(Addi, x1, x0, i * line);
      a(FcvtSW, f1, x1, 0);
      a(GyTex, 4 * i, x0, f1, f2);
    }
  });
  CHECK(waits(kernel) == 2);  // For the descriptor, and for the texels.
}

TEST_CASE_METHOD(Machine, "a sample instruction can end in every sixth cycle", "[.textured]") {
  const auto cycles = [&](Word rounds) {
    Kernel kernel = sampling(1, [&](Assembler& a) {
      repeat(a, rounds, [&] {
        for (Word i = 1; i < 8; ++i) a(GyTex, 4 * i, x0, f2, f2);
      });
    });
    kernel.group_size[0] = config.number("warps") * lanes;
    return run_to_end(kernel)[Counter::Cycles];
  };
  CHECK(cycles(40) - cycles(20) <= 6 * 20 * 7 * config.number("warps"));
}

TEST_CASE_METHOD(Machine, "an image that fits the texture cache is read once", "[.textured]") {
  const Word texels = config.number("texture.size") / 2 / 4;
  const Result result = run_to_end(sampling(texels, [&](Assembler& a) {
    for (int pass = 0; pass < 2; ++pass) {
      repeat(a, texels / 4, [&] {
        a(Slli, x1, x7, 2);
        a(Addi, x1, x1, -2);
        a(FcvtSW, f1, x1, 0);
        a(GyTex, f4, x0, f1, f2);
      });
    }
  }));
  CHECK(result[Counter::TextureMisses] == 4 * texels / line);
}

// Counts the cycles in which the warp that issued last was ready again, and passed over.
struct Turns final : Tally {
  using Tally::Tally;
  void issued(sim::WarpSlot slot, Word pc, sim::LaneMask lanes, unsigned reg) override {
    Tally::issued(slot, pc, lanes, reg);
    before = std::exchange(latest, 1U << slot.warp);
  }
  void cycle_ended(unsigned core, const sim::CoreState& state) override {
    Tally::cycle_ended(core, state);
    const Word passed = state.waiting[static_cast<unsigned>(sim::Wait::Pairing)];
    if ((passed & before) != 0 && core == 0) ++interruptions;
    if (core == 0) before = 0;
  }
  Word before = 0;
  Word latest = 0;
  Word interruptions = 0;
};

TEST_CASE_METHOD(Machine, "only round-robin interrupts a warp that could go on", "[machine]") {
  Turns turns(config);
  rtl = sim::make_rtl(config, false, {.probe = &turns});
  Assembler a;
  repeat(a, 20, [&] {
    for (Word i = 0; i < 12; ++i) a(Addi, x7 + 1 + i, x0, 0);
  });
  a(GyExit);
  const Kernel kernel{.code = a.finish(), .group_size = {2 * lanes, 1, 1}};
  turns.start(kernel);
  run_to_end(kernel);
  CHECK((turns.interruptions == 0) == (config.text("scheduler") == "greedy"));
}

}  // namespace
}  // namespace gyre::test
