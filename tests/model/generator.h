// Generates random SIMT programs, each from a seed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "spec/config.h"
#include "tests/model/kernel.h"

namespace gyre::test {

inline constexpr unsigned kDefaultStatements = 40;

// Its threads race on purpose, but only in registers and memory that are set apart for that.
struct RandomProgram {
  Kernel kernel;
  std::size_t settled_words{};  // This much of the data ends the same under every schedule.
  bool settled_count{};         // So does the number of thread instructions.

  // The first way in which two runs differ although they must not.
  [[nodiscard]] std::optional<std::string> difference(const Result& expected,
                                                      const Result& got) const;
};

// With fewer statements, a seed gives the start of the same program.
RandomProgram generate(const Config& config, Word seed, unsigned statements = kDefaultStatements);

}  // namespace gyre::test
