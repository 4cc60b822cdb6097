#include "tools/options.h"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>

namespace gyre::tools {
namespace {

namespace fs = std::filesystem;

std::uint64_t parse_cycle_limit(const std::string& text) {
  std::int64_t limit = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), limit);
  if (error == std::errc() && *end == '\0' && limit > 0) return limit;
  throw ConfigError(
      fmt::format("--max-cycles cannot be '{}'; it takes a whole number from 1 up", text));
}

}  // namespace

ConfigOptions add_config_options(CLI::App& command) {
  auto name = std::make_shared<std::optional<std::string>>();
  auto overrides = std::make_shared<std::vector<std::string>>();
  command
      .add_option(
          "--config", *name,
          fmt::format("The machine: a TOML file, or {}", fmt::join(Config::presets(), ", ")))
      ->type_name("PRESET|FILE");
  command.add_option("--set", *overrides, "Overrides a key that `gyre config` lists; repeats")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  return {name, overrides};
}

fs::path output_path(std::string_view option, const fs::path& file) {
  fs::path path = file.empty() ? file : fs::weakly_canonical(fs::absolute(file));
  const bool replaceable = !fs::exists(path) || fs::is_regular_file(path);
  if (replaceable && access((path.parent_path() / ".").c_str(), W_OK) == 0 && !path.empty()) {
    return path;
  }
  throw ConfigError(fmt::format("{} cannot be '{}'; it takes a file in a folder that you can write",
                                option, file.string()));
}

std::function<DeviceOptions()> add_device_options(CLI::App& command, Backend usual) {
  const auto* on =
      command.add_option("--on")
          ->description(fmt::format("The back end; {} if left out", backend_name(usual)))
          ->type_name("model|rtl|systemc|fpga:PORT");
  const auto config = add_config_options(command);
  const auto* max_cycles =
      command.add_option("--max-cycles")
          ->description("A launch that runs longer fails (on the model: warp instructions)")
          ->type_name("N");
  const auto* stats = command.add_option("--stats")
                          ->description("Writes each launch's counters")
                          ->type_name("FILE.json");
  const auto* lockstep =
      command.add_flag("--lockstep")
          ->description("Checks the RTL against the model, instruction by instruction");
  auto details = std::make_shared<std::vector<std::string>>();
  command
      .add_option("--detail", *details,
                  "Runs these launches on the RTL, and the rest on the model; repeats")
      ->type_name("KERNEL[:FIRST-LAST]")
      ->allow_extra_args(false);
  return [=, &command] {
    DeviceOptions device;
    device.lockstep = *lockstep && lockstep->as<bool>();
    for (const std::string& detail : *details) device.details.push_back(Detail::parse(detail));
    device.backend = device.lockstep || !details->empty() ? Backend::Rtl : usual;
    if (*on) device.choose(on->as<std::string>());
    if (device.lockstep && device.backend != Backend::Rtl) {
      throw ConfigError("--lockstep checks the RTL, so it takes --on rtl");
    }
    if (!details->empty() && device.backend != Backend::Rtl) {
      throw ConfigError("--detail chooses the launches that run on the RTL, so it takes --on rtl");
    }
    device.config = device.backend == Backend::Fpga ? config(kBoardPreset) : config();
    if (command.count("--config") == 0 && device.backend != Backend::Fpga)
      device.cuda_config = config("cuda");
    if (*max_cycles) device.max_cycles = parse_cycle_limit(max_cycles->as<std::string>());
    if (*stats) device.stats = output_path("--stats", stats->as<std::string>());
    return device;
  };
}

std::function<Program()> add_program(CLI::App& command, const Program& after_dashes) {
  command.add_option("PROGRAM")->description("After --, the program and its arguments");
  return [&] {
    if (!after_dashes.empty() && command.count("PROGRAM") == 0) return after_dashes;
    throw ConfigError(fmt::format("{0} takes its program after --, as in `gyre {0} -- clinfo`",
                                  command.get_name()));
  };
}

}  // namespace gyre::tools
