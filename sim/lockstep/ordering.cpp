// Keeps each word's history, and judges the RTL's writes and loads by it.
#include "sim/lockstep/ordering.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gyre::sim {
namespace {

bool is_atomic(const Write& write) { return access_of(write.op).kind != Access::Kind::Store; }

Value stored_by(const Write& write) {
  return into_word(write.data, write.address, access_of(write.op).size);
}

}  // namespace

Ordering::History& Ordering::history_of(Word address) {
  const auto [history, is_new] = histories_.try_emplace(address & ~3U);
  if (is_new) history->second.initial = shadow_.at(address).bits;
  return history->second;
}

void Ordering::issue(const Write& write) {
  history_of(write.address).pending.push_back(write);
  unordered_.at(write.core).emplace(write.issued, write.origin);
}

void Ordering::mark_ordered(Write& write) {
  auto& unordered = unordered_.at(write.core);
  if (!std::exchange(write.ordered, true)) unordered.erase(unordered.find(write.issued));
}

// The first lane of an instruction stands for all that write this word.
void Ordering::order(unsigned core, Word address) {
  std::optional<Time> issued;
  for (Write& write : history_of(address).pending) {
    if (write.core != core || write.ordered) continue;
    if (!issued) issued = write.issued;
    if (write.issued == *issued) mark_ordered(write);
  }
}

void Ordering::perform(unsigned core, Word address, bool atomic, const Value& value, Time now) {
  History& history = history_of(address);
  const auto first = std::ranges::find(history.pending, core, &Write::core);
  if (first == history.pending.end()) {
    differ(fmt::format("core {} wrote {:#010x} to {:#010x}, which no thread asked for", core,
                       value.bits, address));
  }
  if (is_atomic(*first) != atomic) {
    differ(first->origin, "a store and an atomic to this word were performed out of order");
  }
  const auto& unordered = unordered_.at(core);
  if (!unordered.empty() && unordered.begin()->first < first->fenced) {
    differ(first->origin, fmt::format("it passed the write at {:#x}, across a fence",
                                      unordered.begin()->second.pc));
  }

  const std::size_t count =
      atomic ? match_atomic(*first, value) : match_stores({first, history.pending.end()}, value);
  history.versions.push_back({value, core, first->issued, now});
  shadow_.at(address).overwrite(value);
  for (Write& write : std::span(first, count)) mark_ordered(write);
  history.pending.erase(first, first + static_cast<std::ptrdiff_t>(count));
}

std::size_t Ordering::match_stores(std::span<const Write> pending, const Value& value) {
  Value merged;
  std::size_t matched = 0;
  for (std::size_t i = 0; i < pending.size() && pending[i].issued == pending[0].issued; ++i) {
    merged.overwrite(stored_by(pending[i]));
    if (merged.known == value.known && merged.admits(value.bits)) matched = i + 1;
  }
  if (matched == 0) {
    differ(pending[0].origin,
           fmt::format("store to {:#010x}: expected {:#010x} under mask {:#010x}, got {:#010x} "
                       "under mask {:#010x}",
                       pending[0].address & ~3U, merged.bits & merged.known, merged.known,
                       value.bits & value.known, value.known));
  }
  return matched;
}

std::size_t Ordering::match_atomic(const Write& write, const Value& value) {
  Value word = shadow_.at(write.address);
  const Value result = apply_atomic(write.op, word, write.data, write.reserved);
  if (!word.admits(value.bits)) {
    differ(write.origin, fmt::format("atomic at {:#010x}: expected it to leave {:#010x}, got "
                                     "{:#010x}",
                                     write.address, word.bits, value.bits));
  }
  if (write.result != nullptr) *write.result = result;
  return 1;
}

bool Ordering::may_see(const History& history, const Request& load, const Value& wanted) {
  const auto covers = [&](const Value& written) { return (written.known & wanted.known) != 0; };
  // The core's own earlier write hides everything older.
  for (auto write = history.pending.rbegin(); write != history.pending.rend(); ++write) {
    if (write->core == load.core && write->issued < load.issued && covers(stored_by(*write))) {
      return !is_atomic(*write) && wanted.admits(stored_by(*write).bits);
    }
  }
  const Time since = access_of(load.op).coherent ? load.issued : load.fenced;
  for (auto version = history.versions.rbegin(); version != history.versions.rend(); ++version) {
    const bool own = version->core == load.core;
    if (!covers(version->written) || (own && version->issued > load.issued)) continue;
    if (wanted.admits(version->written.bits)) return true;
    if (own || version->performed < since) return false;
  }
  return wanted.admits(history.initial);
}

void Ordering::check_load(const Request& load, Word got) {
  const Access access = access_of(load.op);
  const Value latest = out_of_word(shadow_.at(load.address), load.address, access);
  bool allowed = got == latest.bits;
  if (const auto history = histories_.find(load.address & ~3U); history != histories_.end()) {
    allowed = got == access.extend(got & low_bits(8 * access.size));
    for (unsigned byte = 0; byte < access.size; ++byte) {
      allowed &= may_see(history->second, load, into_word(got >> 8 * byte, load.address + byte, 1));
    }
  }
  if (!allowed) {
    differ(load.origin, fmt::format("load from {:#010x}: expected {:#010x} or another value that "
                                    "this thread may still see, got {:#010x}",
                                    load.address, latest.bits, got));
  }
}

void Ordering::check_drained() const {
  for (const auto& [address, history] : histories_) {
    if (!history.pending.empty())
      differ(history.pending[0].origin, "its write was never performed");
  }
}

}  // namespace gyre::sim
