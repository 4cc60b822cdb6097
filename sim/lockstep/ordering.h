// The memory model between cores. Writes take effect in the order in which the RTL performs them,
// and a load may return any value that its bytes have held since its thread last synchronised.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/lockstep/origin.h"
#include "sim/lockstep/shadow.h"

namespace gyre::sim {

// Counts the events of a launch.
using Time = std::uint64_t;

// An access to device memory, as it is issued.
struct Request {
  Origin origin;
  spec::Op op{};
  unsigned core{};
  Word address{};
  Time issued{};
  Time fenced{};  // When the thread's last fence was issued.
};

struct Write : Request {
  Word data{};
  Value reserved;   // What an `sc.w` compares with.
  Value* result{};  // Where an atomic's result goes, if anywhere.
  bool ordered = false;
};

class Ordering {
 public:
  Ordering(Shadow& shadow, unsigned cores) : shadow_(shadow), unordered_(cores) {}

  void issue(const Write& write);
  // A write that is ordered holds up no fence, even if it is performed after later ones.
  void order(unsigned core, Word address);
  // The bits of `value` that are known are the ones written.
  void perform(unsigned core, Word address, bool atomic, const Value& value, Time now);
  void check_load(const Request& load, Word got);
  void check_drained() const;

 private:
  struct Version {
    Value written;
    unsigned core;
    Time issued;
    Time performed;
  };

  struct History {
    Word initial{};
    std::vector<Version> versions;
    std::vector<Write> pending;  // In issue order.
  };

  History& history_of(Word address);
  void mark_ordered(Write& write);
  // Each gives how many of the core's pending writes it stands for.
  static std::size_t match_stores(std::span<const Write> pending, const Value& value);
  std::size_t match_atomic(const Write& write, const Value& value);
  // `wanted` is one byte of the word.
  static bool may_see(const History& history, const Request& load, const Value& wanted);

  Shadow& shadow_;
  std::unordered_map<Word, History> histories_;
  std::vector<std::multimap<Time, Origin>> unordered_;  // For each core, by time of issue.
};

}  // namespace gyre::sim
