// The generator's statements that use memory.
#include "sim/model/semantics.h"
#include "tests/model/writer.h"

namespace gyre::test {

using enum spec::Op;
using AccessKind = sim::Access::Kind;
using spec::File;

// Any access to the `bytes`, a power of two, that `t0_` points to. It keeps `t0_`.
void Writer::access(Word bytes, Use use, bool racy) {
  static const auto ops = ops_of({spec::Unit::Memory});
  const auto suits = [&](spec::Op op) {
    const sim::Access how = sim::access_of(op);
    return how.kind != AccessKind::Fence && how.size <= bytes &&
           (use != Use::ReadOnly || how.kind == AccessKind::Load) &&
           (!racy || sim::encoding(op).rd != File::Float) &&
           (how.kind != AccessKind::Atomic || dice_.one_in(4));
  };
  spec::Op op = dice_.pick(ops);
  while (!suits(op)) op = dice_.pick(ops);
  const sim::Access how = sim::access_of(op);
  const spec::Encoding& row = sim::encoding(op);

  index(t1_, bytes / how.size, racy);
  asm_(how.size == 4 ? Sh2add : how.size == 2 ? Sh1add : Add, t1_, t1_, t0_);
  if (how.kind != AccessKind::Load && how.kind != AccessKind::Store) {
    atomic(op, racy);
    return;
  }
  const bool floats = row.operands.starts_with('f');
  const Reg data = floats ? float_source() : how.writes() ? source(racy) : destination(racy);
  if (sim::is_indexed(op)) {
    const Reg scaled = source(racy);
    const Word scale = dice_.below(4);
    asm_(Slli, t2_, scaled, scale);
    asm_(Sub, t1_, t1_, t2_);
    asm_(op, data, t1_, scaled, scale);
  } else {
    const Word offset = dice_.one_in(2) ? 0 : dice_.between(0, 4094) - 2047;
    if (offset != 0) asm_(Addi, t1_, t1_, -offset);
    asm_(op, data, t1_, offset);
  }
}

// At `t1_`. No reservation on a settled word outlives the statement: a racy `sc.w` could end it.
void Writer::atomic(spec::Op op, bool racy) {
  if (op == LrW) {
    asm_(LrW, destination(racy), t1_);
    if (racy && dice_.one_in(4)) return;
    if (dice_.one_in(4)) asm_(Sw, source(racy), t1_, 0);
    asm_(ScW, destination(racy), source(racy), dice_.pick({t1_, t1_, t1_, t0_}));
    if (dice_.one_in(4)) asm_(ScW, destination(racy), source(racy), t1_);
  } else {
    asm_(op, destination(racy), source(racy), t1_);
  }
}

// At a multiple of `step` within the first few, or all, of these `bytes`.
void Writer::point_into(Reg rd, Word start, Word bytes, Word step, bool racy) {
  index(rd, std::min(bytes / step, dice_.pick({1U, 4U, 64U, bytes})), racy);
  asm_(Slli, rd, rd, std::countr_zero(step));
  asm_.load_constant(t2_, start);
  asm_(Add, rd, rd, t2_);
}

// Leaves one of the choices in `t0_`: the same for all lanes, or each lane's own.
void Writer::select_pointer(const std::vector<Pointer>& choices, bool racy) {
  dice_.pick(choices)(t0_);
  for (Word left = dice_.pick({0, 0, 1, 2}); left > 0; --left) {
    dice_.pick(choices)(t1_);
    index(t2_, 2, racy);
    asm_(CzeroEqz, t0_, t0_, t2_);
    asm_(CzeroNez, t1_, t1_, t2_);
    asm_(Or, t0_, t0_, t1_);
  }
}

void Writer::read_shared(const Scope& scope) {
  if (dice_.one_in(4)) {
    asm_(Lw, destination(scope.racy), 0, spec::kArgumentsStart + 4 * dice_.below(512));
    return;
  }
  const Word step = dice_.pick({4, 4, 16, 128});
  const auto within = [&](Word start, Word bytes) -> Pointer {
    return [=, this](Reg rd) { point_into(rd, start, bytes, step, scope.racy); };
  };
  select_pointer(
      {within(table(), kTableBytes), within(table(), kTableBytes),
       within(spec::kArgumentsStart, spec::kArgumentsSize), within(place_.code, spec::kGranule)},
      scope.racy);
  for (Word left = dice_.between(1, 3); left > 0; --left) access(step, Use::ReadOnly, scope.racy);
}

void Writer::use_own(const Scope& /*scope*/) {
  const auto copy = [&](Reg from) -> Pointer {
    return [=, this](Reg rd) { asm_(Addi, rd, from, 0); };
  };
  select_pointer({copy(own_global_), copy(own_private_), copy(own_local_)}, false);
  const Word bytes = dice_.pick({4U, kOwnBytes});
  for (Word left = dice_.between(1, 5); left > 0; --left) access(bytes, Use::Own, false);
}

// A thread's element in an array of bytes, half words or words, beside those of its neighbours.
void Writer::use_column(const Scope& /*scope*/) {
  const Word log_size = dice_.pick({0, 1, 2, 2});
  index(t0_, kColumnRows, false);
  asm_.load_constant(t1_, threads_);
  asm_(Mul, t0_, t0_, t1_);
  asm_(Add, t0_, t0_, thread_);
  asm_(Slli, t0_, t0_, log_size);
  asm_.load_constant(t1_, columns() + log_size * kColumnRows * threads_ * 4);
  asm_(Add, t0_, t0_, t1_);
  for (Word left = dice_.between(1, 3); left > 0; --left) access(1 << log_size, Use::Own, false);
}

void Writer::race(const Scope& /*scope*/) {
  const Word step = dice_.pick({4, 4, 16, 256});
  const Pointer global = [&](Reg rd) { point_into(rd, arena(), kArenaBytes, step, true); };
  const Pointer local = [&](Reg rd) {
    point_into(rd, spec::kLocalStart, spec::kGranule, step, true);
  };
  const Pointer variables = [&](Reg rd) { asm_.load_address(rd, variables_); };
  select_pointer({global, global, global, local, local, variables}, true);
  for (Word left = dice_.between(1, 5); left > 0; --left) access(step, Use::Racy, true);
}

// Each counter sees one operation only, and that one commutes.
void Writer::count(const Scope& /*scope*/) {
  constexpr std::array kOps{AmoaddW, AmoxorW, AmoandW,  AmoorW,
                            AmominW, AmomaxW, AmominuW, AmomaxuW};
  const Word kind = dice_.one_in(2) ? 0 : dice_.below(kOps.size());
  point_into(t0_, counters() + 4 * kCountersEach * kind, 4 * kCountersEach, 4, false);
  if (kOps.at(kind) != AmoaddW || dice_.one_in(2)) {
    asm_(kOps.at(kind), destination(true), source(false), t0_);
    return;
  }
  program_.settled_count = false;
  const Label done = asm_.new_label();
  unless_among(16, done);
  const Label retry = asm_.here();
  asm_(LrW, t1_, t0_);
  asm_(Add, t1_, t1_, source(false));
  asm_(ScW, t1_, t1_, t0_);
  asm_(Bne, t1_, 0, retry);
  asm_.place(done);
}

// Plain loads and stores between fences. The holder of the lock waits behind the lanes that spin.
void Writer::count_under_lock(const Scope& /*scope*/) {
  constexpr Word kGuarded = 256;  // From a lock to its counter.
  program_.settled_count = false;
  const Label done = asm_.new_label();
  unless_among(8, done);
  point_into(t0_, locks(), 8, 4, false);
  asm_(Lw, t2_, t0_, kGuarded);  // Leaves a stale copy in the cache.
  const Label retry = asm_.here();
  if (dice_.one_in(2)) {
    asm_(dice_.pick({GyLw, GyLbu, GyLhu}), t1_, t0_, 0);
    asm_(Bne, t1_, 0, retry);
  }
  asm_.load_constant(t1_, 1);
  asm_(AmoswapW, t1_, t1_, t0_);
  asm_(Bne, t1_, 0, retry);
  asm_(Fence);
  asm_(Lw, t1_, t0_, kGuarded);
  asm_(Add, t1_, t1_, source(false));
  asm_(Sw, t1_, t0_, kGuarded);
  asm_(Fence);
  if (dice_.one_in(2)) {
    asm_(AmoswapW, 0, 0, t0_);
  } else {
    asm_(Sw, 0, t0_, 0);
  }
  asm_.place(done);
}

// Reads another thread's own bytes, between barriers.
void Writer::exchange(const Scope& /*scope*/) {
  asm_(GyBarrier);
  index(t0_, kMostThreads, false);
  asm_.load_constant(t1_, items_);
  asm_(Remu, t0_, t0_, t1_);
  asm_(Sub, t0_, t0_, item_);
  asm_(Slli, t0_, t0_, std::countr_zero(kOwnBytes));
  asm_(Add, t0_, t0_, dice_.pick({own_local_, own_global_}));
  access(kOwnBytes, Use::ReadOnly, false);
  asm_(GyBarrier);
}

void Writer::fence(const Scope& /*scope*/) { asm_(Fence); }

}  // namespace gyre::test
