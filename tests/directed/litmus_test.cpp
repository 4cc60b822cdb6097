// Memory-ordering litmus tests. With fences, or on one word, every outcome must be that of some
// interleaving of the threads. Lockstep is off, so this does not rest on its memory model.
#include <catch2/catch.hpp>
#include <set>

#include "sim/rtl/rtl.h"
#include "tests/model/assembler.h"
#include "tests/model/dice.h"
#include "tests/model/kernel.h"

namespace gyre::test {
namespace {

// A letter for each step: `X` and `Y` write those two words, `x` and `y` read them, `-` is a fence.
using Threads = std::vector<std::string>;
// What each step read, and at the end the two words.
using Outcome = std::vector<Word>;

const std::map<std::string, Threads> kLitmus{
    {"message passing", {"X-Y", "y-x"}},
    {"store buffering", {"X-y", "Y-x"}},
    {"load buffering", {"x-Y", "y-X"}},
    {"two writes each", {"X-Y", "Y-X"}},
    {"write to read causality", {"X", "x-Y", "y-x"}},
    {"independent reads of independent writes", {"X", "Y", "x-y", "y-x"}},
    {"coherent reads", {"XX", "xxx"}},
    {"coherent writes", {"Xx", "Xx"}},
};

constexpr Word kMostSteps = 3;
constexpr Word kSlots = 4 * kMostSteps;

Word slot(Word thread, Word step) { return thread * kMostSteps + step; }
Word value_written(Word thread, Word step) { return slot(thread, step) + 1; }
Word word_named(char step) { return std::tolower(step) - 'x'; }

void interleave(const Threads& threads, const std::array<Word, 4>& done, const Outcome& so_far,
                std::set<Outcome>& outcomes) {
  bool ended = true;
  for (Word thread = 0; thread < threads.size(); ++thread) {
    if (done[thread] == threads[thread].size()) continue;
    ended = false;
    auto next = done;
    const Word step = next[thread]++;
    const char letter = threads[thread][step];
    Outcome after = so_far;
    if (std::isupper(letter) != 0) after[kSlots + word_named(letter)] = value_written(thread, step);
    if (std::islower(letter) != 0) after[slot(thread, step)] = after[kSlots + word_named(letter)];
    interleave(threads, next, after, outcomes);
  }
  if (ended) outcomes.insert(so_far);
}

std::set<Outcome> sequentially_consistent(const Threads& threads) {
  std::set<Outcome> outcomes;
  interleave(threads, {}, Outcome(kSlots + 2), outcomes);
  return outcomes;
}

// Runs the threads as the lanes of a warp, the warps of a group or the groups of a range.
class Arena {
 public:
  explicit Arena(spec::Csr role, const std::string& l2 = "l2.size=0")
      : role_(role),
        config_(role == spec::Csr::GroupIdX
                    ? Config::load("small", {"cores=4", "warps=1", "lanes=1", l2})
                    : Config::load("small")),
        rtl_(sim::make_rtl(config_.with("memory.latency=10", ""), false, {.disturbance = 1})) {}

  std::set<Outcome> outcomes(const Threads& threads, Word trials) {
    std::set<Outcome> seen;
    for (Word trial = 0; trial < trials; ++trial) seen.insert(try_once(threads));
    return seen;
  }

 private:
  static constexpr Word kFirstWord = 64;

  Outcome try_once(const Threads& threads) {
    // In one row, one line, or lines of the same or another bank.
    words_ = {kFirstWord, kFirstWord + dice_.pick({1U, 4U, 16U, 32U, 48U})};
    Kernel kernel{.code = program(threads), .data = Outcome(2 * kFirstWord), .limit = 100'000};
    const Word each = role_ == spec::Csr::WarpId ? config_.number("lanes") : 1;
    (role_ == spec::Csr::GroupIdX ? kernel.groups : kernel.group_size)[0] = each * threads.size();
    const Result result = run(*rtl_, kernel);
    REQUIRE(result.fault == spec::Fault::None);
    Outcome outcome(result.data.begin(), result.data.begin() + kSlots);
    for (const Word word : words_) outcome.push_back(result.data[word]);
    return outcome;
  }

  // The threads' steps lie shuffled in one piece of code, so that lanes take turns too.
  std::vector<Word> program(const Threads& threads) {
    using enum spec::Op;
    Assembler a;
    a.load_constant(x1, kData);
    a(Csrrs, x2, role_, x0);
    for (Word step = 0; step < kMostSteps; ++step) a(Addi, x5 + step, x0, 0);
    // A line that is in the cache can be stale.
    for (const Word word : words_) {
      if (dice_.one_in(2)) a(Lw, x3, x1, 4 * word);
    }
    std::vector<Word> turns;
    for (Word thread = 0; thread < threads.size(); ++thread) {
      turns.insert(turns.end(), threads[thread].size(), thread);
    }
    std::ranges::shuffle(turns, std::mt19937(dice_.word()));
    std::array<Word, 4> done{};
    for (const Word thread : turns) {
      const Label others = a.new_label();
      a(Addi, x3, x0, thread);
      a(Bne, x2, x3, others);
      if (dice_.one_in(2)) dawdle(a);
      const Word step = done[thread]++;
      perform(a, threads[thread][step], thread, step);
      a.place(others);
    }
    // Only now, since a store of what a load gave would order that load by itself.
    a(Addi, x3, x0, 4 * kMostSteps);
    a(Mul, x3, x3, x2);
    a(Add, x3, x3, x1);
    for (Word step = 0; step < kMostSteps; ++step) a(Sw, x5 + step, x3, 4 * step);
    a(GyExit);
    return a.finish();
  }

  void dawdle(Assembler& a) {
    a.load_constant(x3, dice_.between(1, 40));
    const Label loop = a.here();
    a(spec::Op::Addi, x3, x3, -1);
    a(spec::Op::Bne, x3, x0, loop);
  }

  void perform(Assembler& a, char letter, Word thread, Word step) {
    using enum spec::Op;
    if (letter == '-') return a(Fence);
    a(Addi, x4, x1, 4 * words_.at(word_named(letter)));
    if (std::islower(letter) != 0) return a(dice_.pick({Lw, Lw, GyLw}), x5 + step, x4, 0);
    a(Addi, x3, x0, value_written(thread, step));
    // All the lanes of a warp would swap, one after the other.
    if (role_ != spec::Csr::WarpId && dice_.one_in(3)) return a(AmoswapW, x0, x3, x4);
    a(Sw, x3, x4, 0);
  }

  spec::Csr role_;
  Config config_;
  std::unique_ptr<Link> rtl_;
  Dice dice_{1};
  std::array<Word, 2> words_{};
};

void check_litmus(Arena arena, Word trials) {
  for (const auto& [name, threads] : kLitmus) {
    const std::set<Outcome> allowed = sequentially_consistent(threads);
    const std::set<Outcome> seen = arena.outcomes(threads, trials);
    CAPTURE(name, seen, allowed);
    CHECK(std::ranges::includes(allowed, seen));
    CHECK(seen.size() > 1);  // Or else the threads never raced.
  }
}

TEST_CASE("lanes, warps and cores see only what some interleaving gives") {
  using enum spec::Csr;
  check_litmus(Arena(GENERATE(LaneId, WarpId, GroupIdX)), 40);
}

TEST_CASE("without fences, a core does see a flag before its message") {
  const Threads unfenced{"XY", "yx"};
  CHECK_FALSE(std::ranges::includes(sequentially_consistent(unfenced),
                                    Arena(spec::Csr::GroupIdX).outcomes(unfenced, 200)));
}

TEST_CASE("they do so in many more trials", "[.soak]") {
  using enum spec::Csr;
  check_litmus(Arena(GENERATE(LaneId, WarpId, GroupIdX)), 1000);
}

TEST_CASE("litmus tests hold through a shared cache", "[.soak]") {
  check_litmus(Arena(spec::Csr::GroupIdX, "l2.size=16384"), 1000);
}

}  // namespace
}  // namespace gyre::test
