// Puts operands into their fields, and resolves labels.
#include "tests/model/assembler.h"

#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace gyre::test {
namespace {

using spec::Immediate;
using spec::Op;

constexpr Word slice(Word value, unsigned high, unsigned low, unsigned to) {
  return (value >> low & ((2U << (high - low)) - 1)) << to;
}

Word field(const std::string& name, Word value) {
  if (name == "xd" || name == "fd" || name == "fs") return slice(value, 4, 0, 7);
  if (name == "x1" || name == "f1" || name == "zimm") return slice(value, 4, 0, 15);
  if (name == "x2" || name == "f2" || name == "shamt") return slice(value, 4, 0, 20);
  if (name == "f3") return slice(value, 4, 0, 27);
  if (name == "rm") return slice(value, 2, 0, 12);
  if (name == "scale") return slice(value, 1, 0, 25);
  if (name == "u") return slice(value, 19, 0, 12);
  if (name == "s") return slice(value, 11, 5, 25) | slice(value, 4, 0, 7);
  if (name == "b") {
    return slice(value, 12, 12, 31) | slice(value, 10, 5, 25) | slice(value, 4, 1, 8) |
           slice(value, 11, 11, 7);
  }
  if (name == "j") {
    return slice(value, 20, 20, 31) | slice(value, 10, 1, 21) | slice(value, 11, 11, 20) |
           slice(value, 19, 12, 12);
  }
  return slice(value, 11, 0, 20);
}

// The operand of the `lui` that goes before an `addi` of the low twelve bits.
constexpr Word upper_part(Word value) { return (value + 0x800) >> 12; }

}  // namespace

Word encode(Op op, std::span<const Word> operands) {
  const spec::Encoding& row = sim::encoding(op);
  Word bits = row.match;
  std::size_t count = 0;
  std::istringstream names{std::string(row.operands)};
  for (std::string name; names >> name; ++count) {
    if (count < operands.size()) bits |= field(name, operands[count]);
  }
  if (count != operands.size()) throw std::logic_error(std::string(row.name) + ": wrong operands");
  if (row.immediate == Immediate::B && sim::decode(bits).immediate != operands.back()) {
    throw std::logic_error(std::string(row.name) + ": the target is too far away");
  }
  return bits;
}

void Assembler::emit(Op op, std::vector<Word> operands) {
  const Immediate format = sim::encoding(op).immediate;
  if (format == Immediate::B || format == Immediate::J) {
    refer(op, std::move(operands));
  } else {
    word(encode(op, operands));
  }
}

void Assembler::load_constant(Reg rd, Word value) {
  const bool is_short = upper_part(value) == 0;
  if (!is_short) emit(Op::Lui, {rd, upper_part(value)});
  if (is_short || value % 0x1000 != 0) emit(Op::Addi, {rd, is_short ? 0 : rd, value});
}

void Assembler::load_address(Reg rd, Label label) {
  refer(Op::Lui, {rd, label});
  refer(Op::Addi, {rd, rd, label});
}

void Assembler::refer(Op op, std::vector<Word> operands) {
  references_.push_back({code_.size(), op, std::move(operands)});
  word(0);
}

Label Assembler::new_label() {
  addresses_.push_back(0);
  return addresses_.size() - 1;
}

Label Assembler::here() {
  const Label label = new_label();
  place(label);
  return label;
}

std::vector<Word> Assembler::finish() const {
  std::vector<Word> code = code_;
  for (auto [index, op, operands] : references_) {
    Word& target = operands.back();
    target = addresses_.at(target);
    if (target == 0) throw std::logic_error("a label was never placed");
    if (op == Op::Lui) {
      target = upper_part(target);
    } else if (op != Op::Addi) {
      target -= origin_ + 4 * index;
    }
    code[index] = encode(op, operands);
  }
  return code;
}

}  // namespace gyre::test
