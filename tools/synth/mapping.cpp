#include "tools/synth/mapping.h"

#include <fmt/core.h>

#include <array>

#include "support/files.h"

namespace gyre::synth {
namespace {

// Each round balances the longest paths, and then recovers area. Yosys's guess of a wire's delay,
// 300 ps, is far less than routing gives.
constexpr std::string_view kAbcScript = R"(&sweep; &synch2; &if -W 1000
&st; &sopb -C 16 -R 1; &st; &synch2; &if -W 1000
&st; &sopb -C 16 -R 1; &st; &dch -f -r; &if -W 1000
&mfs
)";

// ABC takes every port of a hard block for a flip-flop's, and would give the logic next to it a
// whole cycle. While it runs, delays stand at the ports for the block itself and the way to it.
struct HardBlock {
  const char* type;
  int picoseconds_in, picoseconds_out;
};

// A multiplier has no register, so it shares its cycle between the logic before and after it.
constexpr std::array kHardBlocks{HardBlock{"DP16KD", 2700, 4500},
                                 HardBlock{"MULT18X18D", 11000, 9000}};

std::string delay_module(int picoseconds) {
  return fmt::format(
      "(* abc9_box *) module delay_{0}(input A, output Y);\n"
      "  assign Y = A; specify (A => Y) = {0}; endspecify\nendmodule\n",
      picoseconds);
}

}  // namespace

std::string map_logic(const std::string& synth, bool is_flat, const std::filesystem::path& folder) {
  std::string delays;
  std::string insertion;
  for (const HardBlock& block : kHardBlocks) {
    delays += delay_module(block.picoseconds_in) + delay_module(block.picoseconds_out);
    insertion += fmt::format(
        "submod -hidden -name all_{0} t:{0}\n"
        "iopadmap -bits -inpad delay_{1} Y:A -outpad delay_{2} A:Y all_{0}\n",
        block.type, block.picoseconds_in, block.picoseconds_out);
  }
  insertion += "flatten -noscopeinfo\nsetattr -unset keep t:delay_*\n";
  write_file(folder / "delays.v", delays);
  write_file(folder / "gyre.abc", kAbcScript);

  // Short sums are quicker in plain logic than in a carry chain, which ABC cannot see through.
  return fmt::format(R"({0} -run map_ffram:map_gates
techmap t:$alu r:Y_WIDTH<=6 %i
{0} -run map_gates:map_luts
read_verilog -lib -specify delays.v
{1}abc9 -maxlut 4 -script gyre.abc
techmap -map delays.v t:delay_*
delete =delay_*
clean
{0} -run map_cells:check
)",
                     synth, is_flat ? insertion : "");
}

}  // namespace gyre::synth
