// Turns a design into a shared library. Verilator's own makefile is not used:
// it refuses paths with spaces, and parses the same headers again for each of many small files.
#include "sim/rtl/simulator_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>

#include "support/files.h"
#include "support/hash.h"
#include "support/process.h"

namespace gyre::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kVerilate =
    "verilator --cc --top-module gyre_harness --prefix Vgyre --Mdir model --assert "
    "-O3 --x-assign fast --x-initial unique --no-timing --no-decoration -Wno-fatal -Wno-lint "
    "-Wno-style --output-split 10000 --output-split-cfuncs 2000 "
    "--unroll-stmts 1000000";  // It can only run a loop over 32 lanes if it has unrolled it.
// Two optimisations would lose counts: a lookup table has no counters, and one that is split off
// its combinational block depends on nothing, and so runs only at the start. Instances have
// counters of their own only if they are inlined.
constexpr std::string_view kCoverage =
    "--coverage-line --coverage-toggle -fno-table -fno-split --inline-mult 0";
constexpr std::string_view kCompile =
    "g++ -std=c++20 -c -pipe -w -fPIC -fvisibility=hidden -fcf-protection=none "
    "-fno-stack-protector -I. -Imodel -include sim/rtl/harness/hooks.h";
constexpr std::string_view kLink = "g++ -shared -pthread -Wl,-z,defs -o simulator.so";
constexpr std::string_view kEveryCycle = "-O1";  // For the code that runs in every cycle.
constexpr std::string_view kOnce = "-O0";

constexpr const char* kHooks = "sim/rtl/harness/hooks.h";

using Words = std::vector<std::string>;

Words command_line(std::string_view fixed, const Words& more = {}) {
  Words words = split_words(fixed);
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// Returns the first line that the tool prints.
std::string run_tool(const Words& words, const fs::path& folder = {}) {
  try {
    const Outcome outcome = run_process({.arguments = words, .folder = folder});
    if (outcome.status == 0) return outcome.output.substr(0, outcome.output.find('\n'));
    throw std::runtime_error(fmt::format("cannot build the simulator, since {} failed:\n{}{}",
                                         words[0], outcome.output, outcome.errors));
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}. The RTL back end needs Verilator 5.006 or newer, and g++", error.what()));
  }
}

// Source files that are compiled as one.
struct Unit {
  std::string name;
  std::string_view optimisation;
  Words files{};
  std::uintmax_t bytes = 0;
};

// Shares the Verilated files out: one unit for start-up code, and even ones for the rest.
std::vector<Unit> model_units(const fs::path& folder, unsigned jobs) {
  constexpr std::uintmax_t kMaxUnitBytes = 4 << 20;
  Unit start{"start", kOnce};
  std::vector<std::pair<std::uintmax_t, std::string>> hot;
  std::uintmax_t total = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "model")) {
    const std::string name = entry.path().filename();
    if (name.ends_with("__Slow.cpp") || name.find("__Trace") != std::string::npos ||
        name.find("__Syms") != std::string::npos) {
      if (name.ends_with(".cpp")) start.files.push_back(name);
    } else if (name.ends_with(".cpp")) {
      total += hot.emplace_back(entry.file_size(), name).first;
    }
  }
  std::vector<Unit> units;
  while (units.size() < std::min<std::size_t>(jobs, 1 + total / (kMaxUnitBytes / 16)) ||
         units.size() * kMaxUnitBytes < total) {
    units.push_back({fmt::format("cycle{}", units.size()), kEveryCycle});
  }
  std::ranges::sort(hot, std::greater());
  for (const auto& [bytes, name] : hot) {
    Unit& lightest = *std::ranges::min_element(units, {}, &Unit::bytes);
    lightest.files.push_back(name);
    lightest.bytes += bytes;
  }
  units.push_back(start);
  return units;
}

void compile(const std::vector<Unit>& units, const Words& flags, const fs::path& folder,
             unsigned jobs) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < units.size(); index = next++) {
      const Unit& unit = units[index];
      write_file(folder / (unit.name + ".cpp"),
                 fmt::format("#include \"{}\"\n", fmt::join(unit.files, "\"\n#include \"")));
      run_tool(
          command_line(fmt::format("{} {} {}.cpp", kCompile, unit.optimisation, unit.name), flags),
          folder);
      fmt::print(stderr, "gyre:   compiled part {} of {}\n", ++done, units.size());
    }
  };
  std::vector<std::future<void>> workers(jobs);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}

Hash recipe() {
  return Hash().add(fmt::format("{} {} {} {} {}", kVerilate, kCompile, kLink, kEveryCycle, kOnce));
}

Words verilator_options(const Design& design) {
  Words options = design.defines;
  if (design.waves) options.insert(options.end(), {"--trace-fst", "--trace-structs"});
  return design.coverage ? command_line(kCoverage, options) : options;
}

// Verilator's run-time library is the same for every configuration.
std::string runtime_key() {
  return recipe()
      .add(run_tool({"verilator", "--version"}))
      .add(run_tool({"g++", "--version"}))
      .add(installed_source(kHooks).text)
      .hex();
}

}  // namespace

SimulatorBuild::SimulatorBuild(Design design) : design_(std::move(design)) {
  for (const char* name : {"sim/rtl/harness/context.h", kHooks, design_.harness.c_str()}) {
    design_.sources.push_back(installed_source(name));
  }
  if (design_.waves) design_.defines.emplace_back("-DGYRE_WAVES");
  if (design_.coverage) design_.defines.emplace_back("-DGYRE_COVERAGE");
  key_ = recipe()
             .add(hash_sources(design_.sources))
             .add(fmt::to_string(fmt::join(verilator_options(design_), " ")))
             .hex();
}

fs::path SimulatorBuild::run(const fs::path& folder, const fs::path& cache) const {
  const auto started = std::chrono::steady_clock::now();
  fmt::print(stderr, "gyre: building the simulator for {}\n", design_.name);
  Words verilog = write_sources(design_.sources, folder);
  std::erase_if(verilog, [](const std::string& name) { return !name.ends_with(".sv"); });
  std::ranges::copy(verilator_options(design_), std::back_inserter(verilog));
  run_tool(command_line(kVerilate, verilog), folder);
  fmt::print(stderr, "gyre:   translated the RTL to C++\n");

  const unsigned jobs = usable_cores();
  std::vector<Unit> units = model_units(folder, jobs);
  units.push_back({"harness", "-O1", {design_.harness}});
  if (design_.waves) units.push_back({"waves", "-O1", {"verilated_fst_c.cpp"}});
  if (design_.coverage) units.push_back({"coverage", "-O1", {"verilated_cov.cpp"}});
  Words objects;
  for (const Unit& unit : units) objects.push_back(unit.name + ".o");
  objects.emplace_back("runtime.o");
  if (design_.waves) objects.emplace_back("-lz");
  const fs::path runtime = cache / (runtime_key() + ".o");
  if (const auto object = read_sealed(runtime)) {
    write_file(folder / "runtime.o", *object);
  } else {
    units.insert(
        units.begin(),
        {"runtime", "-O1", {"verilated.cpp", "verilated_dpi.cpp", "verilated_threads.cpp"}});
  }

  const std::string include = run_tool({"verilator", "--getenv", "VERILATOR_ROOT"}) + "/include";
  Words flags = design_.defines;
  flags.insert(flags.end(), {"-I" + include, "-I" + include + "/vltstd"});
  compile(units, flags, folder, jobs);
  run_tool(command_line(kLink, objects), folder);
  write_sealed(runtime, read_file(folder / "runtime.o"));

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  fmt::print(stderr, "gyre: built in {:.0f} s, and cached for later runs\n", elapsed.count());
  return folder / "simulator.so";
}

}  // namespace gyre::sim
