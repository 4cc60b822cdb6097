// Kernels from the GNU toolchain, run through the C++ API.
#include <gyre/gyre.h>

#include <catch2/catch.hpp>
#include <numeric>

using Catch::Contains;

TEST_CASE("a divergent kernel with a barrier and a spin lock runs at any optimisation") {
  constexpr unsigned kItems = 48;
  constexpr unsigned kGroup = 12;
  // Sequence A006577 of the OEIS.
  constexpr std::array<unsigned, kItems> kLengths{
      0,  1,  7,  2,  5,  8,  16, 3,  19,  6,  14,  9,  9,  17, 17,  4,
      12, 20, 20, 7,  7,  15, 15, 10, 23,  10, 111, 18, 18, 18, 106, 5,
      26, 13, 13, 21, 21, 21, 34, 8,  109, 8,  29,  16, 16, 16, 104, 11};
  const gyre::Buffer<unsigned> neighbours(kItems);
  const gyre::Buffer<unsigned> shared(2);
  gyre::Program(GENERATE("cooperate-O0.elf", "cooperate-O2.elf"))
      .run("cooperate", {kItems, kGroup}, neighbours, shared);

  std::vector<unsigned> expected;
  for (unsigned item = 0; item < kItems; ++item) {
    const unsigned next = (item + 1) % kGroup;
    expected.push_back(kLengths.at(item / kGroup * kGroup + next) + (next % 3 == 0 ? 0 : 1000));
  }
  CHECK(neighbours.values() == expected);
  CHECK(shared.values() == std::vector{0U, std::accumulate(kLengths.begin(), kLengths.end(), 0U)});
}

TEST_CASE("kernels in assembly and C++ link into one binary") {
  gyre::Program program("mixed.elf");
  const gyre::Buffer<int> values(8);
  program.run("number", {8}, values);
  program.run("rotate", {8, 4}, values, 9.5F, gyre::Local{16}, 1);
  CHECK(values.values() == std::vector{3, 33, 23, 13, 43, 73, 63, 53});
}

TEST_CASE("a call that does not fit its kernel says why") {
  gyre::Program program("mixed.elf");
  const gyre::Buffer<int> values(8);
  CHECK_THROWS_WITH(program.run("absent", {8}), Contains("no kernel 'absent'"));
  CHECK_THROWS_WITH(program.run("number", {8}), Contains("takes 1 arguments"));
  CHECK_THROWS_WITH(program.run("number", {8}, 5), Contains("must be a buffer"));
  CHECK_THROWS_WITH(program.run("number", {8, 4096}, values), Contains("does not fit"));
  CHECK_THROWS_WITH(program.run("rotate", {8}, values, 9.5, gyre::Local{16}, 1),
                    Contains("4 bytes"));
  CHECK_THROWS_WITH(program.run("number", {4096}, values), Contains("number.S:9: store"));
  CHECK_THROWS_WITH(gyre::Program("compressed.elf"), Contains("-march=rv32imaf"));
}
