#include "tools/inspection_options.h"

#include <fmt/core.h>

#include "support/process.h"
#include "tools/commands.h"
#include "tools/profile/profile.h"
#include "tools/sweep/point.h"
#include "tools/sweep/sweep.h"

namespace gyre::tools {
namespace {

// Gives an empty path if the option is left out.
auto add_output(CLI::App& command, const char* name, const char* type, const char* meaning) {
  const auto* option = command.add_option(name)->description(meaning)->type_name(type);
  return [=] {
    return *option ? output_path(name, option->as<std::string>()) : std::filesystem::path();
  };
}

}  // namespace

Action add_profile(CLI::App& command, const Program& program) {
  command.description("Runs a program on the RTL, and shows where its cycles went");
  command.footer(R"(Examples:
  gyre profile -o report.html -- ./program ARGUMENTS
  gyre profile --detail sgemm:3 --cycles 5000-6000 --waves run.fst -o report.html -- ./program)");
  const auto device = add_device_options(command, Backend::Rtl);
  const auto page = add_output(command, "-o", "REPORT.html", "The page");
  const auto json = add_output(command, "--json", "FILE.json", "The page's data");
  const auto* cycles = command.add_option("--cycles")
                           ->description("The window of the timeline and of the four files below")
                           ->type_name("FIRST-LAST");
  const auto perfetto = add_output(command, "--perfetto", "FILE.json", "A trace for Perfetto");
  const auto waves = add_output(command, "--waves", "FILE.fst", "Waveforms of every signal");
  const auto issues = add_output(command, "--instructions", "FILE.csv", "Each instruction issued");
  const auto requests = add_output(command, "--requests", "FILE.csv", "Each request to memory");
  const auto words = add_program(command, program);
  return [=] {
    const DeviceOptions options = device();
    if (options.backend != Backend::Rtl) {
      throw ConfigError("profile watches the RTL, so it takes --on rtl; --detail saves time");
    }
    profile::Outputs outputs{page(), json(), perfetto(), waves(), issues(), requests(), {}};
    if (*cycles) outputs.window = Interval::parse(cycles->as<std::string>());
    if (*cycles && !outputs.window) {
      throw ConfigError(fmt::format("--cycles cannot be '{}'; it takes FIRST-LAST, such as 0-1999",
                                    cycles->as<std::string>()));
    }
    return profile::run(options, words(), outputs);
  };
}

Action add_check(CLI::App& command, const Program& program) {
  command.description("Runs a program, and finds its kernels' bad accesses, races and barriers");
  command.footer(R"(Example:
  gyre check -- ./program ARGUMENTS)");
  const auto device = add_device_options(command, Backend::Model);
  const auto words = add_program(command, program);
  return [=] {
    const DeviceOptions options = device();
    if (options.backend != Backend::Model) {
      throw ConfigError("check watches the model, so it takes --on model");
    }
    return check(options, words());
  };
}

Action add_debug(CLI::App& command, const Program& program) {
  command.description("Runs a program with GDB on its kernels, whose work-items are threads");
  command.footer(R"(On the RTL, it stops only at a fault.

Example:
  gyre debug --ex "monitor item 37" --ex "break program.cl:12" --ex continue -- ./program)");
  const auto device = add_device_options(command, Backend::Model);
  auto commands = std::make_shared<std::vector<std::string>>();
  command.add_option("--ex", *commands, "A command for GDB at the first launch; repeats")
      ->type_name("COMMAND")
      ->allow_extra_args(false);
  const auto* batch = command.add_flag("--batch")->description("Ends GDB after those commands");
  const auto words = add_program(command, program);
  return [=] {
    const DeviceOptions options = device();
    if (options.backend > Backend::Rtl) throw ConfigError("debug takes --on model or --on rtl");
    std::vector<std::string> for_gdb;
    for (const std::string& one : *commands) for_gdb.insert(for_gdb.end(), {"-ex", one});
    if (*batch) for_gdb.emplace_back("-batch");
    return debug(options, words(), for_gdb);
  };
}

Action add_sweep(CLI::App& command, const Program& program) {
  command.description("Runs a program on every combination of some keys, for a table and a plot");
  command.footer(R"(The same command goes on where a killed one stopped.

Example:
  gyre sweep --vary warps=4,8,16 --vary scheduler=greedy,round-robin -o sweep.csv -- ./program)");
  const auto device = add_device_options(command, Backend::Rtl);
  auto options = std::make_shared<sweep::Options>();
  options->jobs = usable_cores();
  command.add_option("--vary", options->varied, "A key and its values; repeats")
      ->required()
      ->type_name("KEY=A,B,...")
      ->allow_extra_args(false);
  const auto table = add_output(command, "-o", "TABLE.csv", "The table; the plot is TABLE.svg");
  command.get_option("-o")->required();
  command.add_option("--jobs", options->jobs, "Points at a time; one for each core if left out")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command.add_flag("--area", options->area, "Synthesises each RTL too, for the Pareto front");
  command.add_flag("--slurm", options->slurm, "Runs the points as a Slurm job array");
  const auto words = add_program(command, program);
  return [=] {
    const DeviceOptions base = device();
    if (!base.stats.empty()) throw ConfigError("--stats is not for sweep, whose table has them");
    options->table = table();
    return sweep::run(base, words(), *options);
  };
}

Action add_sweep_point(CLI::App& command) {
  command.group("");  // Only `gyre sweep` calls it.
  const auto* job = command.add_option("JOB")->required();
  return [=] { return sweep::run_point(job->as<std::string>()); };
}

}  // namespace gyre::tools
