// What the host's registers do, at values that no ordinary launch has.
#include "tests/directed/machine.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using spec::Counter;
using spec::Fault;
using spec::Register;

Kernel looping(Word trips) {
  Assembler a;
  repeat(a, trips, [] {});
  a(GyExit);
  return {.code = a.finish()};
}

TEST_CASE_METHOD(Machine, "the registers describe the configuration", "[machine]") {
  using enum Register;
  for (const auto& [name, key] : {std::pair{Cores, "cores"},
                                  {Warps, "warps"},
                                  {Lanes, "lanes"},
                                  {LocalBytes, "local.size"},
                                  {IcacheBytes, "icache.size"},
                                  {DcacheBytes, "dcache.size"},
                                  {L2Bytes, "l2.size"},
                                  {LineBytes, "line_size"}}) {
    CHECK(rtl->read_register(name) == config.number(key));
  }
  CHECK(rtl->read_register(Magic) == spec::kMagic);
  CHECK(rtl->read_register(Version) == spec::kInterfaceVersion);
  CHECK(rtl->read_register(TextureBytes) ==
        (config.flag("texture.enabled") ? config.number("texture.size") : 0));
  CHECK(rtl->read_register(ThreadSlots) >= config.number("cores") * config.number("warps") * lanes);
}

TEST_CASE_METHOD(Machine, "every bit of the cycle limit counts", "[machine]") {
  constexpr Word kLimit = 511;
  Kernel kernel = looping(kLimit / 2);
  for (unsigned bit = 12; bit < 64; ++bit) {
    CAPTURE(bit);
    kernel.limit = kLimit | std::uint64_t{1} << bit;
    CHECK(run(*rtl, kernel).fault == Fault::None);
  }
  kernel.limit = kLimit;
  const Result result = run(*rtl, kernel);
  CHECK(result.fault == Fault::CycleLimit);
  CHECK(result[Counter::Cycles] - kLimit < 16);
  CHECK(rtl->read_register(Register::CounterHigh) == 0);
}

TEST_CASE_METHOD(Machine, "an abort ends a launch however early, and not the next", "[machine]") {
  const Kernel kernel = looping(2000);
  for (const int polls : {0, 1, 300}) {
    start(*rtl, kernel);
    for (int i = 0; i < polls; ++i) REQUIRE(rtl->read_register(Register::Busy) == 1);
    rtl->write_register(Register::Abort, 1);
    const Result result = finish(*rtl, kernel);
    CHECK(result.fault == Fault::Aborted);
    CHECK((result.pc - spec::kProgramStart) / 4 < kernel.code.size());
    CHECK(result[Counter::WarpInstructions] < 2000);
    CHECK(rtl->read_register(Register::Busy) == 0);
  }
  run_to_end(kernel);
}

TEST_CASE_METHOD(Machine, "the limit is blamed on a group that is still at work", "[machine]") {
  for (const Word endless : {0U, 1U}) {
    Assembler a;
    a(Csrrs, x1, spec::Csr::GroupIdX, x0);
    a(Addi, x1, x1, -endless);
    a(Beq, x1, x0, a.here());
    a(GyExit);
    const Result result = run(*rtl, {.code = a.finish(), .groups = {2, 1, 1}, .limit = 2000});
    CHECK(result.fault == Fault::CycleLimit);
    CHECK(result.item == Id{endless, 0, 0});
  }
}

TEST_CASE_METHOD(Machine, "a start is ignored while a launch runs", "[machine]") {
  const Kernel kernel = looping(200);
  const Result alone = run_to_end(kernel);
  start(*rtl, kernel);
  for (int i = 0; i < 200; ++i) rtl->write_register(Register::Start, 1);
  CHECK(finish(*rtl, kernel).counters == alone.counters);
}

TEST_CASE_METHOD(Machine, "a deadlock is found at either end of the program window", "[machine]") {
  for (const Word origin :
       {spec::kProgramStart, spec::kGlobalStart - 2 * spec::kGranule, spec::kProgramStart}) {
    Assembler a(origin);
    const Label others = a.new_label();
    a(Csrrs, x1, spec::Csr::LaneId, x0);
    a(Beq, x1, x0, others);
    const Word shuffle = a.pc();
    a(GyShuffle, x2, x1, x0);
    a.place(others);
    a(GyBarrier);
    a(GyExit);
    const Result result =
        run(*rtl,
            {.code = a.finish(), .group_size = {2, 1, 1}, .limit = 10'000, .place{.code = origin}});
    CHECK(result.fault == Fault::Deadlock);
    CHECK(result.pc == shuffle);
    CHECK(result.item == Id{1, 0, 0});
  }
}

TEST_CASE_METHOD(Machine, "a stack of any size ends where its register says", "[machine]") {
  for (Word size = spec::kPrivateEnd - spec::kPrivateStart; size >= spec::kGranule; size /= 2) {
    CAPTURE(size);
    Assembler a;
    a.load_constant(x1, spec::kPrivateEnd - size + spec::kGranule);
    a.load_constant(x2, kData);
    a(Sw, x1, x1, -spec::kGranule);
    a(Lw, x3, x1, -spec::kGranule);
    a(Sw, x3, x2, 0);
    a(GyExit);
    Kernel kernel{.code = a.finish(), .data = {0}, .private_size = size};
    CHECK(run_to_end(kernel).data[0] == spec::kPrivateEnd - size + spec::kGranule);
    kernel.private_size -= spec::kGranule;
    CHECK(run(*rtl, kernel).fault == Fault::StackOverflow);
  }
}

TEST_CASE_METHOD(Machine, "code that runs on into zeros meets an illegal instruction",
                 "[machine]") {
  Kernel kernel = looping(1);
  kernel.code.pop_back();
  kernel.limit = 10'000;
  const Result result = run(*rtl, kernel);
  CHECK(result.fault == Fault::IllegalInstruction);
  CHECK(result.pc == spec::kProgramStart + 4 * kernel.code.size());
}

TEST_CASE_METHOD(Machine, "the first instruction sees arguments that come late", "[machine]") {
  rtl = sim::make_rtl(config, false, {.disturbance = 1});
  Assembler a;
  a(Lw, x1, x0, spec::kArgumentsStart + spec::kGranule - 4);
  a.load_constant(x2, kData);
  a(Sw, x1, x2, 0);
  a(GyExit);
  Kernel kernel{.code = a.finish(), .data = {0}};
  for (Word launch = 1; launch <= 200; ++launch) {
    kernel.arguments.assign(spec::kGranule / 4, launch);
    REQUIRE(run_to_end(kernel).data[0] == launch);
  }
}

TEST_CASE_METHOD(Machine, "a sample faults if there is no image or no unit", "[machine]") {
  Assembler a;
  a(GyTex, f4, x0, f1, f2);
  a(GyExit);
  const Word textures = config.flag("texture.enabled") ? 0 : 1;
  CHECK(run(*rtl, {.code = a.finish(), .limit = 10'000, .textures = textures}).fault ==
        Fault::BadTexture);
}

}  // namespace
}  // namespace gyre::test
