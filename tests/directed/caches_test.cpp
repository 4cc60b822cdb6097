// What no result shows: that caches keep what they should, and that the counters say so.
#include <algorithm>

#include "tests/directed/machine.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using spec::Counter;

struct Caches : Machine {
  // Waits for the word, which is 0, so that no two loads overlap.
  static void load(Assembler& a, Reg pointer) {
    a(Lw, x3, pointer, 0);
    a(Add, pointer, pointer, x3);
  }

  // Each work-item reads its own word in every `stride` bytes.
  Result walk(Word bytes, Word stride, Word passes, Word items = 1) {
    Assembler a;
    for (Word pass = 0; pass < passes; ++pass) {
      a.load_constant(x1, kData);
      a(Csrrs, x2, spec::Csr::LocalIdX, x0);
      a(Sh2add, x1, x2, x1);
      a.load_constant(x2, stride);
      repeat(a, bytes / stride, [&] {
        load(a, x1);
        a(Add, x1, x1, x2);
      });
    }
    a(GyExit);
    return run_to_end(
        {.code = a.finish(), .data = std::vector<Word>(bytes / 4), .group_size = {items, 1, 1}});
  }

  // What is read besides one granule of code and the table of arguments.
  [[nodiscard]] Word data_read(const Result& result) const {
    return result[Counter::MemoryReadBytes] -
           spec::kGranule * (config.flag("argument_table") ? 2 : 1);
  }

  Word capacity = config.number("dcache.size");
};

TEST_CASE_METHOD(Caches, "data that fills the cache is read once", "[machine]") {
  const Result result = walk(capacity, line, 2);
  CHECK(result[Counter::DcacheMisses] == capacity / line);
  CHECK(result[Counter::DcacheHits] == capacity / line);
  CHECK(result[Counter::DcachePrefetches] == 0);
  CHECK(data_read(result) == capacity);
}

TEST_CASE_METHOD(Caches, "a line in constant use stays only under LRU", "[machine]") {
  const Word others = 3 * capacity / line;
  Assembler a;
  a.load_constant(x1, kData);
  a.load_constant(x2, kData);
  repeat(a, others, [&] {
    load(a, x1);
    a(Addi, x2, x2, line);
    load(a, x2);
  });
  a(GyExit);
  const Result result = run_to_end({.code = a.finish(), .data = std::vector<Word>(capacity)});
  const bool lru = config.text("replacement") == "lru";
  // Under FIFO, it goes each time that its set has taken as many lines as it has ways.
  CHECK(result[Counter::DcacheMisses] - others == (lru ? 1 : 3));
}

TEST_CASE_METHOD(Caches, "a warp's walk is prefetched, up to the window's end", "[machine]") {
  const Result result = walk(2 * capacity, 4 * lanes, 1, lanes);
  CHECK(result[Counter::DcachePrefetches] ==
        2 * capacity / line - config.number("dcache.prefetch"));
  CHECK(data_read(result) == 2 * capacity);
}

TEST_CASE_METHOD(Caches, "data that outgrows the first cache is kept in the second", "[machine]") {
  const Word bytes = 4 * capacity;
  const Result result = walk(bytes, line, 2);
  const bool has_l2 = config.number("l2.size") != 0;
  CHECK(result[Counter::DcacheHits] == 0);
  CHECK(data_read(result) == (has_l2 ? bytes : 2 * bytes));
  CHECK(result[Counter::L2Hits] * config.row_bytes() == (has_l2 ? bytes : 0));
  CHECK(result[Counter::L2Misses] * config.row_bytes() ==
        (has_l2 ? result[Counter::MemoryReadBytes] : 0));
}

TEST_CASE_METHOD(Caches, "a matrix's column spreads over the whole last cache", "[machine]") {
  const Word bytes = std::max(capacity, config.number("l2.size"));
  for (const Word pitch : {64U, 512U}) {
    CAPTURE(pitch);
    CHECK(data_read(walk(pitch * bytes, pitch * line, 2)) == bytes);
  }
}

TEST_CASE_METHOD(Caches, "a loop's code is fetched once", "[machine]") {
  Assembler a;
  repeat(a, 3, [&] {
    while (a.pc() < spec::kProgramStart + 3 * spec::kGranule) a(Addi, x1, x0, 0);
  });
  a(GyExit);
  CHECK(run_to_end({.code = a.finish()})[Counter::IcacheMisses] == 4);
}

TEST_CASE_METHOD(Caches, "the table answers for the first arguments, and no others", "[machine]") {
  for (const Word offset : {0U, spec::kGranule - 4, spec::kGranule}) {
    Assembler a;
    a(Lw, x1, x0, spec::kArgumentsStart + offset);
    a(GyExit);
    const bool in_table = config.flag("argument_table") && offset < spec::kGranule;
    CHECK(run_to_end({.code = a.finish()})[Counter::DcacheMisses] == (in_table ? 0 : 1));
  }
}

TEST_CASE_METHOD(Caches, "lanes conflict only for different words of one bank", "[machine]") {
  for (const Word stride : {0U, 1U, lanes, lanes + 1}) {
    Assembler a;
    a.load_constant(x1, spec::kLocalStart);
    a.load_constant(x2, stride);
    a(Csrrs, x3, spec::Csr::LaneId, x0);
    a(Mul, x2, x2, x3);
    a(Sh2add, x1, x2, x1);
    a(Lw, x2, x1, 0);
    a(GyExit);
    const Result result = run_to_end({.code = a.finish(), .group_size = {lanes, 1, 1}});
    CHECK(result[Counter::LocalAccesses] == 1);
    CHECK(result[Counter::BankConflicts] == (stride == lanes ? lanes - 1 : 0));
  }
}

TEST_CASE_METHOD(Caches, "a wait is blamed on a miss only after one", "[machine]") {
  const Word lines = capacity / line;
  const Result missing = walk(capacity, line, 1);
  CHECK(missing[Counter::StallMiss] >= lines * config.number("memory.latency") / 2);
  CHECK(missing[Counter::StallBarrier] == 0);

  Assembler a;
  a.load_constant(x1, kData);
  load(a, x1);
  repeat(a, lines, [&] { load(a, x1); });
  a(GyExit);
  const Result hitting = run_to_end({.code = a.finish(), .data = {0}});
  CHECK(hitting[Counter::StallMiss] < 2 * missing[Counter::StallMiss] / lines);
  CHECK(hitting[Counter::StallDependency] >= lines);
}

}  // namespace
}  // namespace gyre::test
