#include "tools/synth/synth.h"

#include <fmt/format.h>

#include "support/process.h"
#include "tools/synth/toolchain.h"

namespace gyre::synth {

int measure(const Config& config, const Measurement& wanted) {
  Flow flow(config, sim::hardware_sources(config), "gyre");
  flow.synthesise(wanted.mapping);
  flow.save(wanted.report);  // The area is kept even if routing fails.
  if (!wanted.netlist.empty()) flow.save_netlist(wanted.netlist);
  if (wanted.routes) {
    // Out of context, ports need no pins, and only paths between registers are timed.
    flow.route(wanted.seed, {"--out-of-context"});
    flow.save(wanted.report);
  }
  flow.print();
  return 0;
}

int bitstream(const Config& config, int seed, const std::filesystem::path& folder) {
  std::vector<sim::SourceFile> sources = sim::board_sources(config);
  sources.push_back(sim::installed_source("sim/board/harness/ecp5_pins.sv"));
  Flow flow(config, sources, "gyre_ulx3s", {"EHXPLLL", "ODDRX1F", "BB"});
  std::filesystem::create_directories(folder);
  for (const char* name : {"ulx3s.bit", "ulx3s.json"}) std::filesystem::remove(folder / name);
  flow.synthesise(Mapping::Whole);
  flow.save(folder / "ulx3s.json");
  write_file(flow.folder() / "ulx3s.lpf", sim::installed_source("fpga/ulx3s.lpf").text);
  const bool meets_clock = flow.route(seed, {"--lpf", "ulx3s.lpf", "--textcfg", "ulx3s.config"});
  flow.save(folder / "ulx3s.json");
  flow.print();
  if (!meets_clock) {
    throw std::runtime_error(
        fmt::format("the design misses {} MHz, so there is no bitstream: lower board.clock_mhz, or "
                    "make the GPU smaller. {} has the slowest path",
                    config.number("board.clock_mhz"), (folder / "ulx3s.json").string()));
  }
  run_tool(kEcppack, {"--compress", "ulx3s.config", "ulx3s.bit"}, flow.folder());
  write_file(folder / "ulx3s.bit", read_file(flow.folder() / "ulx3s.bit"));
  fmt::print("The bitstream is {}. `gyre flash` loads it.\n", (folder / "ulx3s.bit").string());
  return 0;
}

int flash(const std::filesystem::path& file, bool permanently) try {
  const Outcome outcome =
      run_process({.arguments = {"openFPGALoader", "--board", "ulx3s",
                                 permanently ? "--write-flash" : "--write-sram",
                                 std::filesystem::absolute(file)},
                   .on_line = [](std::string_view line) { fmt::print(stderr, "{}\n", line); }});
  if (outcome.status == 0) return 0;
  throw std::runtime_error(
      outcome.errors +
      "cannot load the bitstream: is the board plugged in at US1, and may you use it?");
} catch (const std::system_error& error) {
  throw std::runtime_error(fmt::format("{}: install Debian's openfpgaloader", error.what()));
}

}  // namespace gyre::synth
