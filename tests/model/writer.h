// The generator's state while it writes a program, and the kinds of statement that it knows.
//
// A value is *settled* if it is the same under every schedule, and *racy* otherwise. Racy values
// come from contended memory and from `active_mask`. They have registers and memory of their own,
// and never reach a settled place, not even through a branch.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "tests/model/assembler.h"
#include "tests/model/dice.h"
#include "tests/model/generator.h"

namespace gyre::test {

class Writer {
 public:
  Writer(const Config& config, Word seed);

  RandomProgram write(unsigned statements) &&;

 private:
  static constexpr Word kMostThreads = 1024;
  static constexpr unsigned kLoopDepth = 2;
  static constexpr unsigned kCallDepth = 2;

  // The global window: bytes that all threads read, then words that they count in, then each
  // thread's own bytes, then the arena where they race.
  static constexpr Word kTableBytes = 32768;
  static constexpr Word kCountersEach = 8;
  static constexpr Word kOwnBytes = 16;  // In each of global, private and local memory.
  static constexpr Word kColumnRows = 4;
  static constexpr Word kArenaBytes = 32768;

  // Where a statement stands, which decides what it may do.
  struct Scope {
    unsigned depth = 0;
    unsigned loops = 0;
    unsigned calls = 0;
    bool uniform = true;         // All of a group's live threads get here, equally often.
    bool racy = false;           // Whether a thread gets here is racy.
    std::vector<Label> exits{};  // Of the innermost loop: `break` and `continue`.

    [[nodiscard]] Scope nested(bool stays_uniform) const {
      Scope inner = *this;
      ++inner.depth;
      inner.uniform &= stays_uniform;
      return inner;
    }
  };

  struct Kind {
    void (Writer::*write)(const Scope&);
    unsigned weight;
    bool needs_uniform;
    bool needs_settled;
    bool nests;
  };

  // generator.cpp
  void choose_range(const sim::Shape& shape);
  void choose_registers();
  void choose_kinds();
  void prologue();
  void epilogue();
  void statement(const Scope& scope);
  void block(const Scope& scope);
  [[nodiscard]] std::vector<Word> initial_data();
  Reg source(bool racy);
  Reg destination(bool racy);
  Reg float_source() { return dice_.pick(floats_); }
  // Leaves a number below `count`, a power of two, in `rd`. Lanes agree on it more or less often.
  void index(Reg rd, Word count, bool racy);
  [[nodiscard]] Word table() const { return place_.data; }
  [[nodiscard]] Word counters() const { return table() + kTableBytes; }
  [[nodiscard]] Word locks() const { return counters() + 512; }
  [[nodiscard]] Word own_blocks() const { return locks() + 512; }
  [[nodiscard]] Word columns() const { return own_blocks() + threads_ * kOwnBytes; }
  [[nodiscard]] Word results() const { return columns() + (3 * kColumnRows * threads_ * 4); }
  [[nodiscard]] Word arena() const;

  // computation.cpp
  void operation(spec::Op op, bool racy);
  void integer(const Scope& scope);
  void floating(const Scope& scope);
  void read_id(const Scope& scope);
  void float_csr(const Scope& scope);
  void vote_or_shuffle(const Scope& scope);
  void partial_vote(const Scope& scope);
  void fault();

  // accesses.cpp
  enum class Use : std::uint8_t { ReadOnly, Own, Racy };
  using Pointer = std::function<void(Reg)>;  // Writes code that leaves an address in a register.
  void access(Word bytes, Use use, bool racy);
  void atomic(spec::Op op, bool racy);
  void point_into(Reg rd, Word start, Word bytes, Word step, bool racy);
  void select_pointer(const std::vector<Pointer>& choices, bool racy);
  void read_shared(const Scope& scope);
  void use_own(const Scope& scope);
  void use_column(const Scope& scope);
  void race(const Scope& scope);
  void count(const Scope& scope);
  void count_under_lock(const Scope& scope);
  void exchange(const Scope& scope);
  void fence(const Scope& scope);

  // control.cpp
  void branch_to(Label target, bool racy);
  void unless_among(Word count, Label target);
  Scope divergent(const Scope& scope);
  void choice(const Scope& scope);
  void cold_block(const Scope& scope);
  void jump_table(const Scope& scope);
  void loop(const Scope& scope);
  void long_loop(const Scope& scope);
  void leave_loop(const Scope& scope);
  void call(const Scope& scope);
  void define_functions();
  void barrier(const Scope& scope);
  void return_early(const Scope& scope);
  void skip_gap(const Scope& scope);

  Dice dice_;
  Placement place_;
  Assembler asm_{place_.code};
  RandomProgram program_;
  Word lanes_;
  Word items_{};    // In a group.
  Word threads_{};  // In the launch.
  bool uses_fcsr_{};
  std::vector<Kind> kinds_;  // Each as often as its weight in this program says.

  // Which register has which role differs from seed to seed.
  std::vector<Reg> integers_, floats_, racy_;
  Reg thread_{}, item_{};  // Counting through the launch, and through the group.
  Reg own_global_{}, own_private_{}, own_local_{};
  Reg t0_{}, t1_{}, t2_{};  // Free again when a statement ends, or starts another.
  Reg vote_{};
  std::array<Reg, kLoopDepth + 1> trips_{};  // The last is for the functions that call no others.
  std::array<Reg, kCallDepth> links_{};

  Word outermost_start_{};  // Of the statement or function that is being written.
  Label epilogue_{};
  Label variables_{};
  std::array<std::vector<Label>, kCallDepth> functions_;  // By the depth of their callers.
  std::vector<std::function<void()>> deferred_;           // Writes code after the epilogue.
};

// The instructions of these units, so that a new one is generated without a change here.
std::vector<spec::Op> ops_of(std::initializer_list<spec::Unit> units);

}  // namespace gyre::test
