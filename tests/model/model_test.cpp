// What the model does beyond a single thread's instructions: ranges, waiting, faults and limits.
#include "sim/model/model.h"

#include <sys/mman.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <cfenv>
#include <functional>

#include "tests/model/assembler.h"
#include "tests/model/kernel.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using spec::Csr;
using spec::Fault;
using spec::kProgramStart;

// x1 holds the global id in x, and x2 the address of that word of the data. x3 is stored there.
Kernel kernel_of(Word items, Word groups, const std::function<void(Assembler&)>& body) {
  Assembler a;
  a(Csrrs, x1, Csr::GlobalIdX, x0);
  a.load_constant(x2, kData);
  a(Sh2add, x2, x1, x2);
  body(a);
  a(Sw, x3, x2, 0);
  a(GyExit);
  return {.code = a.finish(),
          .data = std::vector<Word>(items * groups),
          .group_size = {items, 1, 1},
          .groups = {groups, 1, 1}};
}

constexpr Word kBody = kProgramStart + 12;

std::unique_ptr<Link> small_model(unsigned threads = 2) {
  return sim::make_model(Config::load("small"), sim::best_simd(), threads);
}

Result run(const Kernel& kernel) { return test::run(*small_model(), kernel); }

// Jumps to a new label unless this is the given thread, and leaves placing it to the caller.
Label unless_thread(Assembler& a, Word id) {
  const Label others = a.new_label();
  a.load_constant(x7, id);
  a(Bne, x1, x7, others);
  return others;
}

Kernel endless() {
  return kernel_of(4, 100, [](Assembler& a) { a(Jal, x0, a.here()); });
}

TEST_CASE("Every work-item of a range with offsets runs once") {
  Assembler a;
  a(Addi, x1, x0, 0);
  for (const Csr id : {Csr::GlobalIdZ, Csr::GlobalIdY, Csr::GlobalIdX}) {
    a(Csrrs, x2, id, x0);
    a(Slli, x1, x1, 4);
    a(Add, x1, x1, x2);
  }
  a.load_constant(x2, kData);
  a(Sh2add, x2, x1, x2);
  a(Addi, x3, x0, 1);
  a(AmoaddW, x0, x3, x2);
  a(GyExit);
  const Result result = run({.code = a.finish(),
                             .data = std::vector<Word>(16 * 16 * 16),
                             .group_size = {3, 2, 2},
                             .groups = {4, 5, 3},
                             .first_group = {7, 0, 9},
                             .first_item = {1, 2, 3}});
  for (Word i = 0; i < result.data.size(); ++i) {
    const bool inside = i % 16 - 1 < 12 && i / 16 % 16 - 2 < 10 && i / 256 - 3 < 6;
    REQUIRE(result.data[i] == Word{inside});
  }
}

TEST_CASE("Instructions are counted by warp and by thread") {
  const Result result = run(kernel_of(7, 3, [](Assembler& a) {
    const Label others = unless_thread(a, 0);
    a(Addi, x3, x0, 1);
    a.place(others);
  }));
  CHECK(result[spec::Counter::WarpInstructions] == 3 * 2 * 7 + 1);
  CHECK(result[spec::Counter::ThreadInstructions] == 3 * 7 * 7 + 1);
}

TEST_CASE("Votes and shuffles act on warps, and leave out the lanes that have exited") {
  const auto without_thread_1 = [](spec::Op op, Word operand) {
    return run(kernel_of(7, 1, [&](Assembler& a) {
      const Label others = unless_thread(a, 1);
      a(GyExit);
      a.place(others);
      a(Addi, x4, x0, operand);
      a(op, x3, x1, x4);
    }));
  };
  CHECK(without_thread_1(GyBallot, -1).data == std::vector<Word>{12, 0, 12, 12, 7, 7, 7});
  CHECK(without_thread_1(GyShuffle, 5).data == std::vector<Word>{0, 0, 2, 3, 5, 5, 5});
}

TEST_CASE("A group waits for a flag that a later resident group sets") {
  Kernel kernel = kernel_of(1, 20, [](Assembler& a) {
    const Label others = unless_thread(a, 0);
    const Label poll = a.here();
    a(Lw, x3, x2, 4 * 19);
    a(Beq, x3, x0, poll);
    a.place(others);
    a(Addi, x3, x0, 1);
  });
  const auto model = small_model(GENERATE(1, 2));
  CHECK(test::run(*model, kernel).data == std::vector<Word>(20, 1));
}

TEST_CASE("A bad access names its cause, its address and its work-item") {
  const auto [op, address, cause] = GENERATE(table<spec::Op, Word, Fault>({
      {Lw, 0, Fault::BadLoad},
      {Lw, 2, Fault::MisalignedAccess},
      {Sh, kData + 1, Fault::MisalignedAccess},
      {Lb, kData + 256, Fault::BadLoad},
      {Sb, kProgramStart, Fault::BadStore},
      {Sw, spec::kArgumentsStart, Fault::BadStore},
      {Lw, spec::kArgumentsStart - 4, Fault::BadLoad},
      {Sw, spec::kLocalStart + 256, Fault::BadStore},
      {Lw, spec::kPrivateEnd, Fault::BadLoad},
      {Lw, spec::kPrivateEnd - 260, Fault::StackOverflow},
      {Sb, spec::kPrivateStart, Fault::StackOverflow},
      {AmoorW, kProgramStart, Fault::BadStore},
      {ScW, kProgramStart, Fault::BadStore},
      {LrW, 0, Fault::BadLoad},
  }));
  Word pc = 0;
  const Result result = run(kernel_of(16, 4, [&](Assembler& a) {
    const Label others = unless_thread(a, 37);
    a.load_constant(x2, address);
    a.place(others);
    pc = a.pc();
    if (op == LrW) {
      a(op, x3, x2);
    } else if (op == AmoorW || op == ScW) {
      a(op, x3, x0, x2);
    } else {
      a(op, x3, x2, 0);
    }
  }));
  const Result expected{.fault = cause, .pc = pc, .address = address, .item = {37, 0, 0}};
  CHECK(result.describe_fault() == expected.describe_fault());
}

TEST_CASE("A bad jump is blamed on the jump, or on the PC if that is in the program window") {
  const auto jump_to = [](Word target) {
    return run(kernel_of(1, 1,
                         [&](Assembler& a) {
                           a(Lui, x3, target >> 12);
                           a(Jalr, x0, x3, target);
                         }))
        .describe_fault();
  };
  CHECK(jump_to(0) == "bad_jump at 0x10010, address 0x0, work-item (0, 0, 0)");
  CHECK(jump_to(0x10002) == "bad_jump at 0x10010, address 0x10002, work-item (0, 0, 0)");
  CHECK(jump_to(0x10100) == "bad_jump at 0x10100, address 0x10100, work-item (0, 0, 0)");
}

TEST_CASE("A shuffle that waits for a lane at a barrier is a deadlock") {
  const Result result = run(kernel_of(4, 1, [](Assembler& a) {
    const Label others = unless_thread(a, 2);
    a(GyShuffle, x3, x1, x0);
    a.place(others);
    a(GyBarrier);
  }));
  CHECK(result.describe_fault() == "deadlock at 0x10014, address 0x0, work-item (2, 0, 0)");
}

TEST_CASE("The same fault is reported with any number of host threads") {
  const Kernel kernel = kernel_of(16, 4096, [](Assembler& a) {
    const Label fine = a.new_label();
    a.load_constant(x4, 50'000);
    a(Blt, x1, x4, fine);
    a(Ebreak);
    a.place(fine);
  });
  const auto model = small_model(GENERATE(1, 2, 8));
  CHECK(test::run(*model, kernel).item == Id{50'000, 0, 0});
}

TEST_CASE("An endless launch stops at its limit or when aborted, and the next one runs") {
  const auto model = small_model();
  Kernel kernel = endless();
  SECTION("limit") {
    kernel.limit = 1'000'000;
    const Result result = test::run(*model, kernel);
    CHECK(result.fault == Fault::CycleLimit);
    CHECK(result.pc == kBody);
  }
  SECTION("abort") {
    start(*model, kernel);
    CHECK(model->read_register(spec::Register::Busy) == 1);
    model->write_register(spec::Register::Abort, 1);
    CHECK(finish(*model, kernel).fault == Fault::Aborted);
  }
  const Result next = test::run(*model, kernel_of(2, 1, [](Assembler& a) { a(Addi, x3, x1, 5); }));
  CHECK(next.fault == Fault::None);
  CHECK(next.data == std::vector<Word>{5, 6});
}

TEST_CASE("Registers that the hardware could not run are refused") {
  Kernel kernel = endless();
  SECTION("group") { kernel.group_size = {3, 3, 2}; }
  SECTION("local memory") { kernel.local_size = 16384 + 256; }
  SECTION("granule") { kernel.private_size = 100; }
  CHECK_THROWS_WITH(run(kernel), Catch::StartsWith("cannot launch"));
}

TEST_CASE("The host's rounding mode neither reaches a kernel nor changes") {
  const Kernel kernel = kernel_of(1, 1, [](Assembler& a) {
    a.load_constant(x3, (1 << 24) + 1);
    a(FcvtSW, f1, x3, sim::Rounding::Dynamic);
    a(FmvXW, x3, f1);
  });
  std::fesetround(FE_UPWARD);
  const Result result = run(kernel);
  const int after = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(result.data[0] == 0x4b80'0000);
  CHECK(after == FE_UPWARD);
}

TEST_CASE("Device memory costs only the pages that are touched, and checks its bounds") {
  sim::Memory memory(1U << 31);
  const std::span<std::byte> all = memory.bytes(kData, memory.size());
  all.back() = std::byte{1};
  const std::size_t page = sysconf(_SC_PAGESIZE);
  std::vector<unsigned char> resident(all.size() / page);
  REQUIRE(mincore(all.data(), all.size(), resident.data()) == 0);
  CHECK(std::ranges::count(resident, 1) * page <= 32 << 20);  // Room for one huge page.
  CHECK_THROWS_AS(memory.bytes(kData - 1, 1), std::out_of_range);
  CHECK_THROWS_AS(memory.bytes(kData + 1, memory.size()), std::out_of_range);
}

}  // namespace
}  // namespace gyre::test
