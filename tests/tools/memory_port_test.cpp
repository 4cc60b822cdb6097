// Simulated memory keeps the latency and the bandwidth that the configuration states.
#include <catch2/catch.hpp>
#include <vector>

#include "sim/rtl/simulated_memory.h"

namespace gyre::sim {
namespace {

constexpr unsigned kRowBytes = 16;
constexpr std::uint32_t kAddress = spec::kGlobalStart;

class Bench {
 public:
  explicit Bench(const std::vector<std::string>& settings, std::uint32_t disturbance = 0)
      : target_(Config::load("small", settings), memory, nullptr),
        port_(Config::load("small", settings), kRowBytes, target_, disturbance) {
    tick({});
    now = 0;
  }

  // Returns whether the request was accepted.
  bool tick(const MemoryRequest& request) {
    const bool accepted = request.valid && response.ready;
    port_.tick(request, response);
    ++now;
    return accepted;
  }

  void idle_until(const bool& signal) {
    while (!signal && now < 1000) tick({});
  }

  Memory memory{4096};
  MemoryResponse response{};
  Cycle now = 0;

 private:
  SimulatedMemory target_;
  MemoryPort port_;
};

MemoryRequest request(bool write, std::uint32_t address = kAddress) {
  MemoryRequest made{true, write, 7, address, {0b0101}, {}};
  made.data.fill(std::byte{0xAB});
  return made;
}

TEST_CASE("a line arrives row by row after the latency") {
  Bench bench({"memory.latency=100"});
  for (unsigned at = 0; at < 64; ++at) bench.memory.bytes(kAddress, 64)[at] = std::byte(at);
  REQUIRE(bench.tick(request(false)));
  bench.idle_until(bench.response.valid);
  CHECK(bench.now == 100);
  for (unsigned at = 0; at < 64; at += kRowBytes) {
    CHECK(bench.response.valid);
    CHECK(bench.response.id == 7);
    CHECK(bench.response.data[0] == std::byte(at));
    bench.tick({});
  }
  CHECK_FALSE(bench.response.valid);
}

TEST_CASE("a write changes only its strobed bytes and is acknowledged after the latency") {
  Bench bench({"memory.latency=30"});
  REQUIRE(bench.tick(request(true)));
  bench.idle_until(bench.response.written);
  CHECK(bench.now == 30);
  std::uint32_t word = 0;
  bench.memory.read(kAddress, std::as_writable_bytes(std::span(&word, 1)));
  CHECK(word == 0x00AB00AB);
}

TEST_CASE("reads and writes share one bandwidth") {
  const unsigned bandwidth = GENERATE(1, 3, 8);
  Bench bench({"memory.latency=100", "memory.bytes_per_cycle=" + std::to_string(bandwidth)});
  constexpr unsigned kCycles = 10000;
  unsigned moved = 0;
  for (bool write = false; bench.now < 100 + kCycles;) {
    write ^= bench.tick(request(write));
    moved += kRowBytes * (bench.response.valid + bench.response.written);
  }
  CHECK(moved <= bandwidth * (kCycles + 1));
  CHECK(moved >= (bandwidth * kCycles) - 128);
}

TEST_CASE("disturbed memory stalls and reorders, but gives every line once and in one piece") {
  constexpr unsigned kLines = 500;
  constexpr unsigned kRows = 64 / kRowBytes;
  Bench bench({"memory.latency=1", "memory.bytes_per_cycle=4096"}, 1);
  MemoryRequest read = request(false);
  read.id = 0;
  unsigned refusals = 0;
  std::vector<unsigned> ids;
  while (ids.size() < kLines * kRows && bench.now < 100'000) {
    if (bench.tick(read)) {
      read.valid = ++read.id < kLines;
    } else if (read.valid) {
      ++refusals;
    }
    if (bench.response.valid) ids.push_back(bench.response.id);
  }
  REQUIRE(ids.size() == kLines * kRows);
  CHECK(refusals > 0);
  CHECK_FALSE(std::ranges::is_sorted(ids));
  for (unsigned line = 0; line < kLines; ++line)
    CHECK(std::ranges::search_n(ids, kRows, line).size() == kRows);
}

TEST_CASE("a request that is misaligned or outside memory is an error") {
  const std::uint32_t address = GENERATE(kAddress + 4, kAddress - 64, kAddress + 4096);
  CHECK_THROWS_WITH(Bench({}).tick(request(true, address)), Catch::Contains("outside memory"));
}

}  // namespace
}  // namespace gyre::sim
