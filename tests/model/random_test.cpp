// Random programs on the model alone.
#include <catch2/catch.hpp>
#include <set>

#include "sim/model/model.h"
#include "tests/model/sampling.h"

namespace gyre::test {
namespace {

TEST_CASE("Random programs end the same with every kind of SIMD and any number of host threads") {
  const std::string lanes = GENERATE("lanes=1", "lanes=4", "lanes=16", "lanes=32");
  const Config config = Config::load("default", {lanes, "cores=2"});
  const auto reference = sim::make_model(config, sim::Simd::Portable, 1);
  std::vector<std::unique_ptr<Link>> others;
  for (int simd = 0; simd <= static_cast<int>(sim::best_simd()); ++simd) {
    others.push_back(sim::make_model(config, static_cast<sim::Simd>(simd), 3));
  }
  for (Word seed = 1; seed <= 100; ++seed) {
    CAPTURE(lanes, seed);
    const RandomProgram program = generate(config, seed);
    const Result expected = run(*reference, program.kernel);
    REQUIRE(expected.fault != spec::Fault::Deadlock);
    for (const auto& model : others) {
      REQUIRE(program.difference(expected, run(*model, program.kernel)).value_or("").empty());
    }
  }
}

TEST_CASE("No sample depends on the memory around its image") {
  const Config config;
  const auto model = sim::make_model(config);
  for (Word seed = 1; seed <= 100; ++seed) {
    CAPTURE(seed);
    const RandomProgram program = generate_sampling(config, seed, 0);
    const Kernel other = generate_sampling(config, seed, 0x7f7f'7f7f).kernel;
    REQUIRE(program.kernel.data != other.data);
    REQUIRE(
        program.difference(run(*model, program.kernel), run(*model, other)).value_or("").empty());
  }
}

TEST_CASE("Random programs hold every instruction, and a few end in each kind of fault") {
  const Config config = Config::load("small", {"texture.enabled=true"});
  const auto model = sim::make_model(config);
  std::set<spec::Op> ops;
  std::multiset<spec::Fault> faults;
  constexpr Word kPrograms = 1000;
  for (Word seed = 1; seed <= kPrograms; ++seed) {
    const Kernel kernel =
        (seed % 10 == 0 ? generate_sampling(config, seed) : generate(config, seed)).kernel;
    for (const Word bits : kernel.code) ops.insert(sim::decode(bits).op);
    faults.insert(run(*model, kernel).fault);
  }
  CHECK(ops.size() == spec::kEncodings.size() + 1);
  CHECK(faults.count(spec::Fault::None) > kPrograms * 8 / 10);
  for (unsigned fault = 0; fault < static_cast<unsigned>(spec::Fault::Deadlock); ++fault) {
    CAPTURE(spec::kFaultNames.at(fault));
    CHECK(faults.contains(static_cast<spec::Fault>(fault)));
  }
}

}  // namespace
}  // namespace gyre::test
