// Yosys turns each proof into a circuit, and ABC shows that no assertion in it can ever fail.
#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "sim/rtl/sources.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/synth/toolchain.h"

namespace gyre::test {
namespace {

struct Proof {
  std::string name;
  std::vector<std::string> settings;
  // The unit is broken on purpose by putting `wrong` in the place of `right`.
  std::string unit, right, wrong;
};

// clang-format off
const std::vector<Proof> kProofs{
    {"fifo", {}, "hw/common/gyre_fifo.sv",
     "if (pop_i && Depth", "if (pop_i && !push_i && Depth"},
    {"arbiter", {}, "hw/common/gyre_arbiter.sv",
     " << served_i", ""},
    {"scoreboard", {"warps=2"}, "hw/core/gyre_scoreboard.sv",
     "4'b1111", "4'b0111"},
    {"barriers", {"warps=4"}, "hw/core/gyre_barriers.sv",
     "(incomplete_i[w] || ", "("},
    {"paths", {"warps=2", "lanes=2"}, "hw/core/gyre_paths.sv",
     "merges ? active | lowest : lowest", "lowest"},
    {"misses", {}, "hw/memory/gyre_cache_misses.sv",
     "if (last_turn == replays_q) ", ""},
};
// clang-format on

std::vector<sim::SourceFile> sources_of(const Proof& proof) {
  auto sources = sim::hardware_sources(Config::load("default", proof.settings));
  for (const std::string& name : {std::string("first_reset.sv"), proof.name + "_proof.sv"}) {
    sources.push_back({name, read_file(std::filesystem::path(GYRE_PROOFS) / name)});
  }
  return sources;
}

// Undefined values, and registers without a start value, become free inputs.
std::string verdict(const Proof& proof, const std::vector<sim::SourceFile>& sources) {
  const TemporaryFolder folder;
  synth::run_yosys(
      fmt::format("read_slang -j 1 --top {}_proof {}\n"
                  "proc\nflatten\nmemory_collect\nmemory_map\nasync2sync\nchformal -lower\n"
                  "bwmuxmap\nsetundef -undriven -anyseq\nopt -fast -keepdc -noff\ntechmap\n"
                  "setundef -anyseq\nopt -fast -keepdc -noff\ndffunmap\naigmap\nopt_clean\n"
                  "write_aiger -zinit proof.aig\n",
                  proof.name, fmt::join(sim::write_sources(sources, folder.path()), " ")),
      folder.path());
  return run_process(
             {.arguments = {"berkeley-abc", "-c", "read proof.aig; strash; scorr; pdr -T 900"},
              .folder = folder.path()})
      .output;
}

TEST_CASE("each unit keeps its promises in every state that it can reach") {
  for (const Proof& proof : kProofs) {
    DYNAMIC_SECTION(proof.name) {
      CHECK_THAT(verdict(proof, sources_of(proof)), Catch::Contains("Property proved"));
    }
  }
}

TEST_CASE("each proof fails when its unit is broken") {
  for (const Proof& proof : kProofs) {
    DYNAMIC_SECTION(proof.name) {
      auto sources = sources_of(proof);
      const auto unit = std::ranges::find(sources, proof.unit, &sim::SourceFile::name);
      REQUIRE(unit != sources.end());
      unit->text.replace(unit->text.find(proof.right), proof.right.size(), proof.wrong);
      CHECK_THAT(verdict(proof, sources), Catch::Contains("was asserted in frame"));
    }
  }
}

}  // namespace
}  // namespace gyre::test
