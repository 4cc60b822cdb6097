// Carries the device options from `gyre run` to the driver, as TOML in one variable.
#include "spec/options.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <sstream>

namespace gyre {
namespace {

constexpr const char* kVariable = "GYRE_DEVICE";
constexpr auto kBackends = std::to_array<std::string_view>({"model", "rtl", "systemc", "fpga"});

}  // namespace

void DeviceOptions::choose(std::string_view on) {
  const std::string_view name = on.substr(0, on.find(':'));
  port = on.substr(std::min(on.size(), name.size() + 1));
  const auto* found = std::ranges::find(kBackends, name);
  backend = static_cast<Backend>(found - kBackends.begin());
  if (found == kBackends.end() || (backend == Backend::Fpga ? port.empty() : name != on)) {
    throw ConfigError(
        fmt::format("--on cannot be '{}'; it takes model, rtl, systemc or fpga:PORT", on));
  }
}

std::string_view backend_name(Backend backend) {
  return kBackends.at(static_cast<std::size_t>(backend));
}

std::optional<Interval> Interval::parse(std::string_view text) {
  Interval interval;
  const char* const end = text.end();
  auto read = std::from_chars(text.begin(), end, interval.first);
  interval.last = interval.first;
  if (read.ec == std::errc() && read.ptr != end && *read.ptr == '-') {
    read = std::from_chars(read.ptr + 1, end, interval.last);
  }
  if (read.ec != std::errc() || read.ptr != end || interval.first < 0) return std::nullopt;
  return interval.first <= interval.last ? std::optional(interval) : std::nullopt;
}

Detail Detail::parse(std::string_view text) {
  // The name of a C++ kernel may hold "::".
  const std::size_t colon = text.rfind(':');
  const bool numbered = colon != text.npos && !text.substr(0, colon).ends_with(':');
  const std::string kernel(numbered ? text.substr(0, colon) : text);
  const auto launches = numbered ? Interval::parse(text.substr(colon + 1)) : Interval{.first = 1};
  if (!kernel.empty() && launches && launches->first > 0) return {kernel, *launches};
  throw ConfigError(fmt::format(
      "--detail cannot be '{}'; it takes KERNEL or KERNEL:FIRST-LAST, counting launches from 1",
      text));
}

std::string DeviceOptions::to_toml() const {
  toml::array chosen;
  for (const auto& [kernel, launches] : details) {
    chosen.push_back(toml::array{kernel, launches.first, launches.last});
  }
  toml::table table{
      {"on", std::string(backend_name(backend)) + (port.empty() ? "" : ":" + port)},
      {"config", config.to_toml()},
      {"max_cycles", static_cast<std::int64_t>(max_cycles)},
      {"stats", stats.string()},
      {"lockstep", lockstep},
      {"details", chosen},
      {"tool", static_cast<int>(tool)},
      {"folder", folder.string()},
      {"window", toml::array{window.first, window.last}},
      {"waves", waves.string()},
  };
  if (cuda_config) table.insert("cuda_config", cuda_config->to_toml());
  std::ostringstream text;
  text << table;
  return text.str();
}

DeviceOptions DeviceOptions::parse(std::string_view toml) try {
  const toml::table table = toml::parse(toml);
  const auto interval = [](const auto& first, const auto& last) {
    return Interval{first.value_or(Interval{}.first), last.value_or(Interval{}.last)};
  };
  DeviceOptions options{
      .config = Config::parse(table["config"].value_or(""), kVariable),
      .max_cycles = static_cast<std::uint64_t>(table["max_cycles"].value_or(std::int64_t{0})),
      .stats = table["stats"].value_or(""),
      .lockstep = table["lockstep"].value_or(false),
      .tool = static_cast<Tool>(table["tool"].value_or(0)),
      .folder = table["folder"].value_or(""),
      .window = interval(table["window"][0], table["window"][1]),
      .waves = table["waves"].value_or(""),
  };
  options.choose(table["on"].value_or("model"));
  if (const auto text = table["cuda_config"].value<std::string>()) {
    options.cuda_config = Config::parse(*text, kVariable);
  }
  for (std::size_t index = 0; const auto one = table["details"][index]; ++index) {
    options.details.push_back({one[0].value_or(""), interval(one[1], one[2])});
  }
  return options;
} catch (const toml::parse_error& error) {
  throw ConfigError(fmt::format("{} is damaged ({}): unset it, or let `gyre run` set it", kVariable,
                                error.description()));
}

DeviceOptions DeviceOptions::from_environment(Api api) {
  const char* text = std::getenv(kVariable);
  DeviceOptions options = text != nullptr ? parse(text) : DeviceOptions{};
  if (text == nullptr && api == Api::Cuda) options.config = Config::load("cuda");
  options.api = api;
  if (api == Api::Cuda && options.cuda_config) options.config = *options.cuda_config;
  return options;
}

void DeviceOptions::to_environment() const { setenv(kVariable, to_toml().c_str(), 1); }

}  // namespace gyre
