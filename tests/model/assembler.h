// Assembles programs in memory from the instruction table, so that tests need no compiler.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/model/instruction.h"

namespace gyre::test {

using sim::Word;

// A register is its number in either file, or its number through both as in sim::Instruction.
using Reg = Word;
using Label = Word;

enum : Reg { x0, x1, x2, x3, x4, x5, x6, x7 };
enum : Reg { f1 = sim::kFirstFloatRegister + 1, f2, f3, f4 };

// The operands are in the order of the table's row. A jump's is its distance in bytes.
Word encode(spec::Op op, std::span<const Word> operands);

class Assembler {
 public:
  explicit Assembler(Word origin = spec::kProgramStart) : origin_(origin) {}

  // The same operands as for `encode`, except that a jump takes a label.
  void emit(spec::Op op, std::vector<Word> operands);
  void operator()(spec::Op op, auto... operands) { emit(op, {static_cast<Word>(operands)...}); }
  void word(Word bits) { code_.push_back(bits); }

  void load_constant(Reg rd, Word value);
  void load_address(Reg rd, Label label);

  Label new_label();
  void place(Label label) { addresses_.at(label) = pc(); }
  Label here();
  [[nodiscard]] Word pc() const { return origin_ + 4 * code_.size(); }

  // The program from its origin on.
  [[nodiscard]] std::vector<Word> finish() const;

 private:
  // An instruction whose last operand is a label.
  struct Reference {
    std::size_t index;
    spec::Op op;
    std::vector<Word> operands;
  };

  void refer(spec::Op op, std::vector<Word> operands);

  Word origin_;
  std::vector<Word> code_;
  std::vector<Word> addresses_;  // By label.
  std::vector<Reference> references_;
};

}  // namespace gyre::test
