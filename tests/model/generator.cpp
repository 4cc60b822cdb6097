// Lays out a random program: its range, its registers, its data, its start and its end.
#include "tests/model/generator.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "tests/model/placement.h"
#include "tests/model/writer.h"

namespace gyre::test {

using enum spec::Op;
using spec::Csr;

namespace {

constexpr unsigned kMostDepth = 3;
constexpr Word kBranchReach = 4096;

Word round_up(Word bytes) { return (bytes + spec::kGranule - 1) / spec::kGranule * spec::kGranule; }

// Sides whose product is at most `volume`, and often close to it.
Id random_box(Dice& dice, Word volume) {
  Id sides{1, 1, 1};
  const Word last = dice.one_in(2) ? 0 : dice.below(3);
  for (Word axis = 0; axis < 3; ++axis) {
    if (axis != last && dice.one_in(3)) sides[axis] = dice.between(1, std::min(volume, 5U));
    volume /= sides[axis];
  }
  sides[last] = volume;
  return sides;
}

Word volume_of(const Id& sides) { return sides[0] * sides[1] * sides[2]; }

std::vector<Reg> shuffled_registers(Dice& dice, Reg first) {
  std::vector<Reg> registers(32 - first);
  std::iota(registers.begin(), registers.end(), first);
  for (Word i = 1; i < registers.size(); ++i) std::swap(registers[i], registers[dice.below(i + 1)]);
  return registers;
}

}  // namespace

std::vector<spec::Op> ops_of(std::initializer_list<spec::Unit> units) {
  std::vector<spec::Op> ops;
  for (std::size_t i = 0; i < spec::kEncodings.size(); ++i) {
    if (std::ranges::count(units, spec::kEncodings[i].unit) > 0) {
      ops.push_back(static_cast<spec::Op>(i));
    }
  }
  return ops;
}

Writer::Writer(const Config& config, Word seed)
    : dice_(seed), place_(random_placement(dice_, config)), lanes_(config.number("lanes")) {
  program_.kernel.place = place_;
  choose_range(sim::Shape(config));
  choose_registers();
  choose_kinds();
  uses_fcsr_ = dice_.one_in(3);
  program_.settled_count = true;
  program_.settled_words = (arena() - table()) / 4;
  program_.kernel.data = initial_data();
  program_.kernel.arguments.resize(spec::kArgumentsSize / 4);
  for (Word& word : program_.kernel.arguments) word = dice_.operand();
}

void Writer::choose_range(const sim::Shape& shape) {
  Kernel& kernel = program_.kernel;
  const Word most_items =
      std::min(shape.warps * shape.lanes, (shape.local_bytes - spec::kGranule) / kOwnBytes);
  const Word wanted = dice_.pick({dice_.between(1, lanes_), lanes_, dice_.between(1, 4 * lanes_),
                                  2 * lanes_, dice_.between(1, most_items), most_items});
  kernel.group_size = random_box(dice_, std::min(wanted, most_items));
  items_ = volume_of(kernel.group_size);

  // Now and then more groups than fit at once, so that warps and local memory are used again.
  const Word resident = shape.cores * shape.warps / ((items_ + lanes_ - 1) / lanes_);
  const Word groups = dice_.between(1, dice_.pick({1U, 2 * shape.cores, 2 * resident + 1}));
  kernel.groups = random_box(dice_, std::min(groups, kMostThreads / items_));
  threads_ = items_ * volume_of(kernel.groups);
  for (unsigned axis = 0; axis < 3; ++axis) {
    kernel.first_group[axis] = dice_.pick({0U, dice_.below(-2 * kMostThreads)});
    kernel.first_item[axis] = dice_.pick({0U, dice_.below(-2 * kMostThreads)});
  }

  // The first granule of local memory is an arena.
  const Word local_used = round_up(spec::kGranule + items_ * kOwnBytes);
  kernel.local_size =
      round_up(dice_.between(local_used, dice_.pick({local_used, shape.local_bytes})));
  kernel.private_size = spec::kGranule * dice_.between(1, 5);
}

void Writer::choose_registers() {
  std::vector<Reg> free = shuffled_registers(dice_, 1);
  const auto take = [&] {
    const Reg reg = free.back();
    free.pop_back();
    return reg;
  };
  for (Reg* role :
       {&thread_, &item_, &own_global_, &own_private_, &own_local_, &t0_, &t1_, &t2_, &vote_}) {
    *role = take();
  }
  std::ranges::generate(trips_, take);
  std::ranges::generate(links_, take);
  // With few registers, nearly every instruction depends on the one before.
  racy_.resize(dice_.between(1, 4));
  integers_.resize(dice_.between(2, 12));
  std::ranges::generate(racy_, take);
  std::ranges::generate(integers_, take);
  floats_ = shuffled_registers(dice_, 0);
  floats_.resize(dice_.between(2, 12));
}

// Each program leaves some kinds out and favours others, which reaches further than one fixed mix.
void Writer::choose_kinds() {
  // clang-format off
  static constexpr auto kKinds = std::to_array<Kind>({
      //                      weight  uniform settled nests
      {&Writer::floating,         12, false,  true,   false},
      {&Writer::read_id,           3, false,  false,  false},
      {&Writer::float_csr,         3, false,  true,   false},
      {&Writer::vote_or_shuffle,   4, true,   true,   false},
      {&Writer::partial_vote,      3, true,   true,   true},
      {&Writer::read_shared,       8, false,  false,  false},
      {&Writer::use_own,           8, false,  true,   false},
      {&Writer::use_column,        5, false,  true,   false},
      {&Writer::race,              6, false,  false,  false},
      {&Writer::count,             2, false,  true,   false},
      {&Writer::count_under_lock,  1, true,   true,   true},
      {&Writer::exchange,          2, true,   true,   false},
      {&Writer::fence,             1, false,  false,  false},
      {&Writer::choice,            6, false,  false,  true},
      {&Writer::cold_block,        2, false,  false,  true},
      {&Writer::jump_table,        2, false,  false,  true},
      {&Writer::loop,              4, false,  false,  true},
      {&Writer::long_loop,         1, true,   true,   true},
      {&Writer::leave_loop,        4, false,  true,   false},
      {&Writer::call,              3, false,  true,   false},
      {&Writer::barrier,           2, true,   true,   true},
      {&Writer::return_early,      1, false,  true,   false},
      {&Writer::skip_gap,          1, true,   true,   true},
  });
  // clang-format on
  kinds_.assign(12, {&Writer::integer, 1, false, false, false});
  for (const Kind& kind : kKinds) {
    kinds_.insert(kinds_.end(), kind.weight * dice_.pick({0, 1, 1, 3}), kind);
  }
}

Word Writer::arena() const {
  return round_up(results() + 4 * threads_ * (integers_.size() + floats_.size() + 5));
}

std::vector<Word> Writer::initial_data() {
  std::vector<Word> data((arena() + kArenaBytes - table()) / 4);
  for (Word& word : data) word = dice_.operand();
  std::fill(&data[(locks() - table()) / 4], &data[(own_blocks() - table()) / 4], 0);
  return data;
}

Reg Writer::source(bool racy) {
  if (dice_.one_in(10)) return dice_.pick({0U, thread_, item_});
  return dice_.pick(racy && dice_.one_in(2) ? racy_ : integers_);
}

Reg Writer::destination(bool racy) {
  return dice_.one_in(30) ? 0 : dice_.pick(racy ? racy_ : integers_);
}

void Writer::index(Reg rd, Word count, bool racy) {
  switch (dice_.below(5)) {
    case 0:
      asm_.load_constant(rd, dice_.below(count));
      return;
    case 1:
      asm_(Addi, rd, thread_, dice_.below(64));
      break;
    case 2: {
      const spec::Op shift = dice_.pick({Slli, Srli});
      asm_(shift, rd, thread_, dice_.below(7));
      break;
    }
    default:  // The low bits alone are too often zero.
      asm_(Rori, rd, source(racy), 23);
      asm_(Add, rd, rd, source(racy));
  }
  const int unused = std::countl_zero(count) + 1;
  if (count <= 2048) {
    asm_(Andi, rd, rd, count - 1);
  } else {
    asm_(Slli, rd, rd, unused);
    asm_(Srli, rd, rd, unused);
  }
}

void Writer::prologue() {
  const Kernel& kernel = program_.kernel;
  const auto count_through = [&](Reg rd, Csr x, const Id& first, const Id& sides) {
    asm_.load_constant(rd, 0);
    for (unsigned axis = 3; axis-- > 0;) {
      if (sides[axis] == 1) continue;
      asm_.load_constant(t0_, sides[axis]);
      asm_(Mul, rd, rd, t0_);
      asm_(Csrrs, t0_, static_cast<Word>(x) + axis, 0);
      asm_(Add, rd, rd, t0_);
      asm_.load_constant(t0_, first[axis]);
      asm_(Sub, rd, rd, t0_);
    }
  };
  count_through(item_, Csr::LocalIdX, {}, kernel.group_size);
  count_through(thread_, Csr::GroupIdX, kernel.first_group, kernel.groups);
  asm_.load_constant(t0_, items_);
  asm_(Mul, thread_, thread_, t0_);
  asm_(Add, thread_, thread_, item_);

  const auto point = [&](Reg rd, Word start, Reg number) {
    asm_.load_constant(rd, start);
    asm_(Slli, t0_, number, std::countr_zero(kOwnBytes));
    asm_(Add, rd, rd, t0_);
  };
  const Word depth = kOwnBytes * dice_.between(1, kernel.private_size / kOwnBytes);
  point(own_global_, own_blocks(), thread_);
  point(own_local_, spec::kLocalStart + spec::kGranule, item_);
  point(own_private_, spec::kPrivateEnd - dice_.pick({kOwnBytes, depth, kernel.private_size}), 0);

  asm_.load_constant(t0_, table());
  asm_(Sh2add, t0_, thread_, t0_);
  for (const Reg reg : integers_) asm_(Lw, reg, t0_, 4 * dice_.below(512));
  for (const Reg reg : floats_) asm_(Flw, reg, t0_, 4 * dice_.below(512));
  for (const Reg reg : racy_) asm_(Addi, reg, thread_, reg);
  for (Word offset = 0; offset < kOwnBytes; offset += 4) {
    asm_(Sw, source(false), own_private_, offset);
    asm_(Fsw, float_source(), own_local_, offset);
  }
}

// Saves all that is settled, a row of the launch's threads for each word.
void Writer::epilogue() {
  asm_.place(epilogue_);
  asm_.load_constant(t0_, results());
  asm_(Sh2add, t0_, thread_, t0_);
  asm_.load_constant(t1_, 4 * threads_);
  const auto save = [&](spec::Op store, Reg reg) {
    asm_(store, reg, t0_, 0);
    asm_(Add, t0_, t0_, t1_);
  };
  for (const Reg reg : integers_) save(Sw, reg);
  for (const Reg reg : floats_) save(Fsw, reg);
  for (Word offset = 0; offset < kOwnBytes; offset += 4) {
    asm_(Lw, t2_, own_private_, offset);
    asm_(Lw, vote_, own_local_, offset);
    asm_(Sh1add, t2_, vote_, t2_);
    save(Sw, t2_);
  }
  if (uses_fcsr_) {
    asm_(Csrrs, t2_, Csr::Fcsr, 0);
    save(Sw, t2_);
  }
  // A warp may end while a result is still on its way.
  if (dice_.one_in(2)) asm_(dice_.pick({Lw, GyLw}), t2_, own_global_, 0);
  asm_(GyExit);
}

void Writer::statement(const Scope& scope) {
  while (true) {
    const Kind kind = dice_.pick(kinds_);
    if ((kind.needs_uniform && !scope.uniform) || (kind.needs_settled && scope.racy) ||
        (kind.nests && scope.depth >= kMostDepth)) {
      continue;
    }
    (this->*kind.write)(scope);
    return;
  }
}

void Writer::block(const Scope& scope) {
  for (Word left = dice_.below(5); left > 0; --left) {
    if (asm_.pc() - outermost_start_ < kBranchReach / 2) statement(scope);
  }
}

RandomProgram Writer::write(unsigned statements) && {
  epilogue_ = asm_.new_label();
  variables_ = asm_.new_label();
  const Word faulty = dice_.one_in(8) ? dice_.below(kDefaultStatements) : ~0U;
  define_functions();
  program_.kernel.entry = asm_.pc() - place_.code;
  prologue();
  for (unsigned i = 0; i < statements; ++i) {
    if (i == faulty) fault();
    outermost_start_ = asm_.pc();
    statement({});
  }
  epilogue();
  while (!deferred_.empty()) {
    for (const auto& write_block : std::exchange(deferred_, {})) write_block();
  }
  while (asm_.pc() % spec::kGranule != 0) asm_.word(0);
  asm_.place(variables_);
  program_.kernel.code = asm_.finish();
  return std::move(program_);
}

RandomProgram generate(const Config& config, Word seed, unsigned statements) {
  return Writer(config, seed).write(statements);
}

std::optional<std::string> RandomProgram::difference(const Result& expected,
                                                     const Result& got) const {
  if (expected.describe_fault() != got.describe_fault()) {
    return fmt::format("expected {}, got {}", expected.describe_fault(), got.describe_fault());
  }
  if (expected.fault != spec::Fault::None) return std::nullopt;
  for (std::size_t i = 0; i < settled_words; ++i) {
    if (expected.data[i] != got.data[i]) {
      return fmt::format("memory at {:#010x}: expected {:#010x}, got {:#010x}",
                         kernel.place.data + 4 * i, expected.data[i], got.data[i]);
    }
  }
  constexpr auto kCount = spec::Counter::ThreadInstructions;
  if (settled_count && expected[kCount] != got[kCount]) {
    return fmt::format("expected {} thread instructions, got {}", expected[kCount], got[kCount]);
  }
  return std::nullopt;
}

}  // namespace gyre::test
