// Decodes and disassembles instructions, from the table in spec/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "spec/instructions.h"
#include "spec/spec.h"

namespace gyre::sim {

using Word = std::uint32_t;

// Registers are numbered through both files. Results that are not kept go to kNoRegister.
inline constexpr unsigned kFirstFloatRegister = 32;
inline constexpr unsigned kNoRegister = 64;

enum class Rounding : std::uint8_t { NearestEven, TowardZero, Down, Up, NearestAway, Dynamic = 7 };

struct Instruction {
  spec::Op op = spec::Op::Illegal;
  std::uint8_t rd = kNoRegister;
  std::uint8_t rs1{}, rs2{}, rs3{};  // x0 where the instruction has no such source.
  std::uint8_t zimm{};
  Rounding rounding{};
  Word immediate{};

  [[nodiscard]] spec::Csr csr() const { return static_cast<spec::Csr>(immediate); }
  [[nodiscard]] bool writes_csr() const;
};

inline constexpr spec::Encoding kIllegalEncoding{};

constexpr const spec::Encoding& encoding(spec::Op op) {
  return op == spec::Op::Illegal ? kIllegalEncoding
                                 : spec::kEncodings[static_cast<std::size_t>(op)];
}

constexpr bool is_float_csr(spec::Csr csr) { return csr <= spec::Csr::Fcsr; }

// Gives Op::Illegal also for an unknown CSR, a write to a read-only one, or a reserved rounding.
Instruction decode(Word bits);

std::string register_name(unsigned reg);
std::string disassemble(Word bits, Word pc);

}  // namespace gyre::sim
