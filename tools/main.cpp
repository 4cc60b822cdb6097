// The `gyre` command line. The subcommands' work is in their own files.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "sim/rtl/simulator_cache.h"
#include "tools/bench/bench.h"
#include "tools/cc_options.h"
#include "tools/commands.h"
#include "tools/inspection_options.h"
#include "tools/supervise.h"
#include "tools/synth/synth.h"

namespace gyre::tools {
namespace {

namespace fs = std::filesystem;

constexpr int kUsageError = 2;

Action add_run(CLI::App& command, const Program& program) {
  command.description("Runs a program with Gyre as its only OpenCL platform");
  command.footer(R"(Examples:
  gyre run -- clinfo
  gyre run --on rtl --config small --stats stats.json -- ./program ARGUMENTS)");
  const auto device = add_device_options(command, Backend::Model);
  const auto words = add_program(command, program);
  return [=] {
    const DeviceOptions options = device();
    return run(options, words());
  };
}

Action add_config(CLI::App& command) {
  command.description("Prints a configuration as TOML, with every key");
  command.footer(R"(Example:
  gyre config --config small --set warps=8 > mine.toml)");
  const auto device = add_device_options(command, Backend::Model);
  const auto* package =
      command.add_flag("--systemverilog")->description("Prints the RTL's parameters instead");
  return [=] {
    const Config config = device().config;
    fmt::print("{}", *package ? config.to_systemverilog() : config.to_toml());
    return 0;
  };
}

Action add_cc(CLI::App& command) {
  command.description("Compiles CUDA or HIP to a program, and other languages to a kernel binary");
  command.footer(R"(Examples:
  gyre cc app.cu -o app
  gyre cc -D TILE=16 --options=-cl-fast-relaxed-math sgemm.cl -o sgemm.elf)");
  auto options = std::make_shared<CompileOptions>();
  add_compile_options(command, *options);
  const auto config = add_config_options(command);
  return [=] { return cc(config(), *options); };
}

Action add_bench(CLI::App& command) {
  command.description("Runs the benchmark suite, and prints a table");
  command.footer(R"(Example:
  gyre bench --config small --stalls sgemm reduce)");
  const auto device = add_device_options(command, Backend::Rtl);
  auto options = std::make_shared<bench::Options>();
  command.add_option("--size", options->size, "Of the problems; small if left out")
      ->check(CLI::IsMember({"small", "large"}).description(""))
      ->type_name("small|large");
  command.add_flag("--stalls", options->stalls, "Shows where the issue slots went");
  command.add_option("WORKLOAD", options->workloads, "All if left out")->type_name("");
  return [=] { return bench::run(device(), *options); };
}

auto add_seed(CLI::App& command) {
  auto seed = std::make_shared<int>(1);
  command.add_option("--seed", *seed, "Of the first placement; 1 if left out")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->type_name("N");
  return seed;
}

Action add_synth(CLI::App& command) {
  command.description("Measures the GPU's area on a Lattice ECP5, with Yosys and nextpnr");
  command.footer(R"(Example:
  gyre synth --config small --route -o small.json)");
  const auto config = add_config_options(command);
  const auto* report =
      command.add_option("-o")->description("The report")->required()->type_name("FILE.json");
  auto* route = command.add_flag("--route")->description("Places and routes it, for its clock");
  const auto* memories = command.add_flag("--memories")
                             ->description("Stops once RAMs and multipliers are mapped")
                             ->excludes(route);
  const auto* units = command.add_flag("--units")
                          ->description("Maps each unit by itself, and reports them all")
                          ->excludes(route)
                          ->excludes("--memories");
  const auto seed = add_seed(command);
  const auto* netlist = command.add_option("--netlist")
                            ->description("Writes the netlist too")
                            ->type_name("FILE.v")
                            ->excludes("--memories", "--units");
  return [=] {
    using enum synth::Mapping;
    synth::Measurement wanted{.mapping = *memories ? Memories
                                         : *units  ? Units
                                                   : Whole,
                              .routes = route->count() > 0,
                              .seed = *seed,
                              .report = output_path("-o", report->as<std::string>())};
    if (*netlist) wanted.netlist = output_path("--netlist", netlist->as<std::string>());
    return synth::measure(config(), wanted);
  };
}

Action add_bitstream(CLI::App& command) {
  command.description("Builds the bitstream for a ULX3S, as `make fpga` does");
  command.footer(R"(Example:
  gyre bitstream --set board.clock_mhz=40 -o build/fpga)");
  const auto config = add_config_options(command);
  const auto* folder =
      command.add_option("-o")->description("Where to")->required()->type_name("FOLDER");
  const auto seed = add_seed(command);
  return [=] { return synth::bitstream(config(kBoardPreset), *seed, folder->as<std::string>()); };
}

Action add_flash(CLI::App& command) {
  command.description("Loads a bitstream into a ULX3S, with openFPGALoader");
  command.footer(R"(Example:
  gyre flash build/fpga/ulx3s.bit)");
  const auto* file = command.add_option("FILE")->description("build/fpga/ulx3s.bit if left out");
  const auto* permanent =
      command.add_flag("--permanent")
          ->description("Writes the board's flash memory, so that it outlasts the power");
  return [=] {
    const fs::path path = *file ? file->as<std::string>() : "build/fpga/ulx3s.bit";
    if (!fs::is_regular_file(path))
      throw ConfigError(fmt::format("there is no bitstream {}: run `make fpga`", path.string()));
    return synth::flash(path, permanent->count() > 0);
  };
}

Action add_board(CLI::App& command) {
  command.description("Simulates the whole ULX3S, and prints the name of its serial port");
  command.footer(R"(SIGUSR1 presses the reset button.

Example:
  gyre board --set warps=8)");
  const auto config = add_config_options(command);
  const auto* real_rate = command.add_flag("--real-rate")
                              ->description("Sends bits at board.baud, not one in four cycles");
  return [=] { return board({config(kBoardPreset), real_rate->count() > 0}); };
}

Action add_selftest(CLI::App& command) {
  command.description("Checks a device's link, its memory and a kernel");
  command.footer(R"(Example:
  gyre selftest --on fpga:/dev/ttyUSB0)");
  const auto device = add_device_options(command, Backend::Model);
  return [=] { return selftest(device()); };
}

Action add_export(CLI::App& command) {
  command.description("Writes the RTL of one configuration, and the list of its files as gyre.f");
  command.footer(R"(Example:
  gyre export --config small -o rtl && verilator --lint-only --top-module gyre -F rtl/gyre.f)");
  const auto config = add_config_options(command);
  const auto* folder =
      command.add_option("-o")->description("Where to")->required()->type_name("FOLDER");
  const auto* axi = command.add_flag("--axi")->description(
      "With the top gyre_axi, as plain Verilog too, and the launcher");
  const auto* ulx3s =
      command.add_flag("--board")->description("With the top gyre_ulx3s")->excludes("--axi");
  return [=] {
    const Top top = *axi ? Top::Axi : *ulx3s ? Top::Board : Top::Gpu;
    return export_rtl(*ulx3s ? config(kBoardPreset) : config(), top, folder->as<std::string>());
  };
}

Action add_prebuild(CLI::App& command) {
  command.group("");  // Only `make install` and `make package` call it.
  const auto config = add_config_options(command);
  const auto* root = command.add_option("ROOT")->required();
  return [=] {
    sim::keep_simulator(config(), root->as<std::string>());
    return 0;
  };
}

int dispatch(std::vector<std::string> words) {
  // The parser never sees a program's arguments, since it would rewrite one such as "[a,b]".
  std::vector<std::string> program;
  const auto separator = std::ranges::find(words, "--");
  const std::map<std::string, Action (*)(CLI::App&, const Program&)> runners{
      {"run", add_run},
      {"profile", add_profile},
      {"check", add_check},
      {"debug", add_debug},
      {"sweep", add_sweep}};
  if (separator != words.end() && runners.contains(words.front())) {
    program.assign(separator + 1, words.end());
    words.erase(separator, words.end());
  }

  if (!words.empty() && words.front() == "cc") spell_for_parser(words);

  CLI::App app("Gyre, a SIMT RISC-V GPU", "gyre");
  app.set_version_flag("--version", "gyre " GYRE_VERSION);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, Action> actions;
  const auto add = [&](const char* name, const std::function<Action(CLI::App&)>& declare) {
    CLI::App* command = app.add_subcommand(name);
    actions[command] = declare(*command);
  };
  for (const char* name : {"run", "profile", "check", "debug", "sweep"}) {
    add(name, [&](CLI::App& command) { return runners.at(name)(command, program); });
  }
  add("sweep-point", add_sweep_point);
  add("config", add_config);
  add("cc", add_cc);
  add("bench", add_bench);
  add("synth", add_synth);
  add("bitstream", add_bitstream);
  add("flash", add_flash);
  add("board", add_board);
  add("selftest", add_selftest);
  add("export", add_export);
  add("prebuild", add_prebuild);
  app.footer("`gyre SUBCOMMAND --help` shows its options and an example.");
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));  // It takes them from the back.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return kUsageError;
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace
}  // namespace gyre::tools

int main(int argc, char** argv) {
  try {
    const int status = gyre::tools::dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const gyre::tools::Signalled& ended) {
    gyre::tools::die_by(ended.signal);
  } catch (const std::exception& error) {
    fmt::print(stderr, "gyre: {}\n", error.what());
    return dynamic_cast<const gyre::ConfigError*>(&error) ? gyre::tools::kUsageError : 1;
  }
}
