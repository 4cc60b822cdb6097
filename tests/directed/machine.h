// The RTL in the configuration that the variable GYRE_MACHINE names, or else `small`.
#pragma once

#include <catch2/catch.hpp>
#include <cstdlib>

#include "sim/rtl/rtl.h"
#include "tests/model/assembler.h"
#include "tests/model/kernel.h"

namespace gyre::test {

struct Machine {
  static Config chosen() {
    const char* name = std::getenv("GYRE_MACHINE");
    return Config::load(name != nullptr ? name : "small");
  }

  Result run_to_end(Kernel kernel) {
    kernel.limit = 1'000'000;
    Result result = run(*rtl, kernel);
    REQUIRE(result.describe_fault() == "no fault");
    return result;
  }

  Config config = chosen();
  Word lanes = config.number("lanes");
  Word line = config.number("line_size");
  std::unique_ptr<Link> rtl = sim::make_rtl(config, false);
};

// Counts down in x7.
inline void repeat(Assembler& a, Word times, const auto& body) {
  a.load_constant(x7, times);
  const Label top = a.here();
  body();
  a(spec::Op::Addi, x7, x7, -1);
  a(spec::Op::Bne, x7, x0, top);
}

}  // namespace gyre::test
