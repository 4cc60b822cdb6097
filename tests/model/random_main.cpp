// Runs random programs on the RTL in lockstep, and compares their results with the model's.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "sim/model/model.h"
#include "sim/rtl/rtl.h"
#include "tests/model/configurations.h"
#include "tests/model/sampling.h"
#include "tests/model/tally.h"

namespace gyre::test {
namespace {

struct Options {
  std::string config = "default";
  std::vector<std::string> overrides;
  Word shape = 0;
  Word disturbance = 0;
  Word seed = 1;
  Word count = 1;
  std::uint64_t instructions = 0;
  unsigned statements = kDefaultStatements;
  Word max_cycles = 4'000'000;
  bool list = false;
  bool keep_going = false;
};

// Every fourth program samples textures, where there is a unit for it.
RandomProgram choose(const Config& config, Word seed, unsigned statements) {
  const bool samples = config.flag("texture.enabled") && seed % 4 == 0;
  return samples ? generate_sampling(config, seed) : generate(config, seed, statements);
}

void list(const Kernel& kernel) {
  fmt::print("groups ({}) of ({}) work-items, {} bytes of local memory, {} of stack\n",
             fmt::join(kernel.groups, ", "), fmt::join(kernel.group_size, ", "), kernel.local_size,
             kernel.private_size);
  fmt::print("entry at {:#x}\n", kernel.place.code + kernel.entry);
  for (Word i = 0; i < kernel.code.size(); ++i) {
    const Word pc = kernel.place.code + 4 * i;
    if (kernel.code[i] != 0) fmt::print("{:#x}  {}\n", pc, sim::disassemble(kernel.code[i], pc));
  }
}

class Campaign {
 public:
  Campaign(const Options& options, const Config& config)
      : options_(options), config_(config), shape_(config), model_(sim::make_model(config)) {}

  // Gives whether all the seeds passed.
  bool run_all(const std::string& command) {
    const std::unique_ptr<Link> rtl = power_on();
    Word ran = 0;
    Word failed = 0;
    const auto wants_more = [&] {
      return ran < options_.count || warp_instructions_ < options_.instructions;
    };
    for (; wants_more() && (failed == 0 || options_.keep_going); ++ran) {
      const Word seed = options_.seed + ran;
      if (const auto problem = check(*rtl, seed, options_.statements)) {
        ++failed;
        report(seed, *problem, command);
      }
    }
    fmt::print("{} x {} x {}: {} of {} programs passed, in {} warp instructions and {} cycles\n",
               shape_.cores, shape_.warps, shape_.lanes, ran - failed, ran, warp_instructions_,
               cycles_);
    return failed == 0;
  }

 private:
  [[nodiscard]] std::unique_ptr<Link> power_on() {
    return sim::make_rtl(config_, true, {.probe = &tally_, .disturbance = options_.disturbance});
  }

  std::optional<std::string> check(Link& rtl, Word seed, unsigned statements) {
    RandomProgram program = choose(config_, seed, statements);
    try {
      const Result expected = run(*model_, program.kernel);
      program.kernel.limit = options_.max_cycles;
      tally_.start(program.kernel);
      const Result got = run(rtl, program.kernel);
      warp_instructions_ += got[spec::Counter::WarpInstructions];
      cycles_ += got[spec::Counter::Cycles];
      if (auto difference = program.difference(expected, got)) return difference;
      return got.fault == spec::Fault::None ? tally_.difference(got) : std::nullopt;
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  }

  // Bisects for a short start of the program that fails on its own. If even the whole program
  // does not, it takes the state that those before it left.
  std::string shortest_failure(Word seed) {
    unsigned failing = options_.statements + 1;
    for (unsigned least = 0; least < failing;) {
      const unsigned middle = (least + failing) / 2;
      if (check(*power_on(), seed, middle)) {
        failing = middle;
      } else {
        least = middle + 1;
      }
    }
    if (failing <= options_.statements)
      return fmt::format("--seed {} --statements {}", seed, failing);
    return fmt::format("--seed {} --count {} --statements {}{}", options_.seed,
                       seed - options_.seed + 1, options_.statements,
                       options_.keep_going ? " --keep-going" : "");
  }

  void report(Word seed, const std::string& problem, const std::string& command) {
    fmt::print("seed {}: {}\n", seed, problem);
    std::fflush(stdout);
    fmt::print("  repeat: {} {}\n", command, shortest_failure(seed));
    std::fflush(stdout);
  }

  Options options_;
  Config config_;
  sim::Shape shape_;
  std::unique_ptr<Link> model_;
  Tally tally_{config_};
  std::uint64_t warp_instructions_ = 0;
  std::uint64_t cycles_ = 0;
};

int run_command(int argc, char** argv) {
  Options options;
  CLI::App app("Runs random programs on the RTL in lockstep, and on the model.");
  app.option_defaults()->always_capture_default();
  auto* named = app.add_option("--config", options.config, "A preset or a TOML file");
  app.add_option("--shape", options.shape, "The seed of a random configuration, or 0")
      ->excludes(named);
  app.add_option("--disturb", options.disturbance,
                 "Seeds the state at power-on, and memory that stalls and reorders; 0 for neither");
  app.add_option("--set", options.overrides, "KEY=VALUE: overrides one key");
  app.add_option("--seed", options.seed, "The first seed");
  app.add_option("--count", options.count, "How many seeds")->check(CLI::PositiveNumber);
  app.add_option("--instructions", options.instructions,
                 "More seeds, until this many warp instructions have run");
  app.add_option("--statements", options.statements, "Length of a program")
      ->check(CLI::Range(0, 1000));
  app.add_option("--max-cycles", options.max_cycles, "A longer launch counts as a hang");
  app.add_flag("--list", options.list, "Print the first program, and run nothing");
  app.add_flag("--keep-going", options.keep_going, "Go on after a failure");
  CLI11_PARSE(app, argc, argv);

  const Config config = options.shape != 0 ? random_config(options.shape, options.overrides)
                                           : Config::load(options.config, options.overrides);
  if (options.list) {
    list(choose(config, options.seed, options.statements).kernel);
    return 0;
  }
  std::string command = options.shape != 0 ? fmt::format("{} --shape {}", argv[0], options.shape)
                                           : fmt::format("{} --config {}", argv[0], options.config);
  if (options.disturbance != 0) command += fmt::format(" --disturb {}", options.disturbance);
  for (const std::string& setting : options.overrides) command += " --set " + setting;
  if (app.count("--max-cycles") > 0) command += fmt::format(" --max-cycles {}", options.max_cycles);
  return Campaign(options, config).run_all(command) ? 0 : 1;
}

}  // namespace
}  // namespace gyre::test

int main(int argc, char** argv) {
  try {
    return gyre::test::run_command(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
