// The generator's statements that only use registers: arithmetic, CSRs and collectives. And faults.
#include "sim/model/semantics.h"
#include "tests/model/writer.h"

namespace gyre::test {

using enum spec::Op;
using spec::Csr;
using spec::File;
using spec::Unit;

namespace {

bool is_float(spec::Op op) {
  const spec::Encoding& row = sim::encoding(op);
  return row.rd == File::Float || row.rs1 == File::Float;
}

std::vector<spec::Op> arithmetic_ops(bool floats) {
  auto ops = ops_of({Unit::Alu, Unit::Multiply, Unit::Divide, Unit::Float, Unit::FloatToInt});
  std::erase_if(ops, [&](spec::Op op) { return is_float(op) != floats; });
  return ops;
}

}  // namespace

void Writer::operation(spec::Op op, bool racy) {
  const spec::Encoding& row = sim::encoding(op);
  std::vector<Word> operands{row.rd == File::Float ? float_source() : destination(racy)};
  for (const File file : {row.rs1, row.rs2, row.rs3}) {
    if (file != File::None) operands.push_back(file == File::Float ? float_source() : source(racy));
  }
  if (row.immediate != spec::Immediate::None) {
    operands.push_back(dice_.pick({dice_.operand(), dice_.word()}));
  }
  if (row.rounds) operands.push_back(dice_.pick({0, 0, 1, 2, 3, 4, 7, 7, 7}));
  asm_.emit(op, operands);
}

void Writer::integer(const Scope& scope) {
  static const auto ops = arithmetic_ops(false);
  const bool racy = scope.racy || dice_.one_in(10);
  for (Word left = dice_.between(1, 5); left > 0; --left) operation(dice_.pick(ops), racy);
}

void Writer::floating(const Scope& /*scope*/) {
  static const auto ops = arithmetic_ops(true);
  // Without fresh values, all would soon be NaN.
  point_into(t0_, table(), kTableBytes, 4, false);
  asm_(Flw, float_source(), t0_, 0);
  for (Word left = dice_.between(1, 6); left > 0; --left) operation(dice_.pick(ops), false);
}

void Writer::read_id(const Scope& scope) {
  const Csr csr = dice_.pick(spec::kCsrs);
  if (sim::is_float_csr(csr)) return;
  const Reg rd = destination(scope.racy || csr == Csr::ActiveMask);
  asm_(dice_.pick({Csrrs, Csrrc, Csrrsi, Csrrci}), rd, csr, 0);
}

// Only some programs do this, because the model runs the others on the host's own arithmetic.
void Writer::float_csr(const Scope& /*scope*/) {
  if (!uses_fcsr_) return;
  const spec::Op op = dice_.pick(ops_of({Unit::Csr}));
  const Csr csr = dice_.pick({Csr::Fflags, Csr::Frm, Csr::Fcsr});
  // `frm` never gets a reserved value: setting bits in it could give one.
  const bool sets = op == Csrrs || op == Csrrsi;
  const Word frm_bits = sets ? 0 : dice_.pick({3, 4});
  const Word allowed = csr == Csr::Frm    ? frm_bits | ~7U
                       : csr == Csr::Fcsr ? frm_bits << sim::kFrmShift | ~0xe0U
                                          : ~0U;
  Word operand = dice_.word() & allowed;
  if (sim::encoding(op).rs1 != File::None) {
    asm_(Andi, t0_, source(false), allowed);
    operand = dice_.one_in(4) ? 0 : t0_;
  }
  asm_(op, destination(false), csr, operand);
}

void Writer::vote_or_shuffle(const Scope& /*scope*/) {
  index(t0_, 64, false);
  if (dice_.one_in(2)) {
    asm_(GyShuffle, destination(false), source(false), dice_.pick({t0_, source(false)}));
  } else {
    asm_(Andi, t0_, t0_, dice_.pick({1, 3, 63}));
    asm_.load_constant(t1_, ~0U);
    asm_(GyBallot, destination(false), t0_, t1_);
  }
  if (dice_.one_in(4)) asm_(GyShuffleNow, destination(true), source(true), source(true));
}

// A vote among the lanes that took one side of a branch, or among each side's at the same PC.
void Writer::partial_vote(const Scope& scope) {
  const Label end = asm_.new_label();
  const bool both_sides = dice_.one_in(2);
  index(t0_, 2, false);
  asm_.load_constant(t1_, ~0U);
  asm_(GyBallot, vote_, t0_, t1_);
  if (both_sides) {
    asm_(Addi, t0_, t0_, -1);
    asm_(Xor, vote_, vote_, t0_);
  } else {
    asm_(Beq, t0_, 0, end);
  }
  block(scope.nested(false));
  index(t0_, 2, false);
  asm_(GyBallot, destination(false), t0_, vote_);
  asm_(GyShuffleNow, destination(both_sides), source(false), source(false));
  asm_.place(end);
}

// One thread faults, so what the device reports is settled.
void Writer::fault() {
  const Kernel& kernel = program_.kernel;
  const Label spared = asm_.new_label();
  asm_.load_constant(t0_, dice_.below(threads_));
  const bool by_address = dice_.one_in(2);
  if (by_address) {  // The other lanes make the same access, at a good address.
    asm_(Addi, t1_, own_global_, 0);
    asm_(Bne, t0_, thread_, spared);
    asm_.load_constant(
        t1_, dice_.pick<Word>({0, spec::kProgramStart - 4, spec::kGlobalStart - 4,
                               arena() + kArenaBytes, spec::kGlobalLimit, spec::kPrivateStart - 4,
                               spec::kPrivateStart, spec::kPrivateEnd - kernel.private_size - 4,
                               spec::kPrivateEnd, spec::kLocalStart + kernel.local_size,
                               spec::kLocalStart - 4, spec::kLocalEnd, spec::kArgumentsStart - 4,
                               spec::kProgramStart, place_.code, spec::kArgumentsStart, table() + 1,
                               spec::kLocalStart + 3, 1}));
    asm_.place(spared);
    // Those addresses that are valid are read-only or odd, so that nothing settled is written.
    const spec::Op op = dice_.pick({Lw, Lhu, GyLw, Sw, Sh, AmoorW});
    if (op == AmoorW) asm_(op, 0, 0, t1_);
    if (op != AmoorW) asm_(op, sim::access_of(op).writes() ? thread_ : t0_, t1_, 0);
    return;
  }
  asm_(Bne, t0_, thread_, spared);
  switch (dice_.below(7)) {
    case 0:  // Among them `ecall` and `fence.i`.
      asm_.word(dice_.pick({0U, ~0U, 0x73U, 0x100fU, dice_.word() & ~1U}));
      break;
    case 1:
      asm_(Ebreak);
      break;
    case 2:
      asm_(Csrrw, t0_, dice_.pick({0x004, 0x300, 0xc00, 0xcc0, 0xcd0}), 0);
      break;
    case 3:
      asm_(FaddS, float_source(), float_source(), float_source(), dice_.pick({5, 6}));
      break;
    case 4:
      asm_(Csrrwi, 0, Csr::Frm, dice_.pick({5, 6, 7}));
      asm_(dice_.pick({FmulS, FdivS}), float_source(), float_source(), float_source(), 7);
      break;
    case 5:
      asm_(Jal, 0, variables_);
      break;
    default:
      asm_.load_constant(t0_, dice_.pick<Word>({0, place_.code + 2, table(), ~3U}));
      asm_(Jalr, t0_, t0_, 0);
  }
  asm_.place(spared);
}

}  // namespace gyre::test
