// The options that several subcommands share. Each `add_...` declares some, and returns what checks
// them once they have been parsed, and gives the result.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "spec/options.h"

namespace gyre::tools {

// Where a board is concerned, it takes the place of `default`.
inline constexpr const char* kBoardPreset = "ulx3s";

// A subcommand's work.
using Action = std::function<int()>;
using Program = std::vector<std::string>;

struct ConfigOptions {
  std::shared_ptr<std::optional<std::string>> name;
  std::shared_ptr<std::vector<std::string>> overrides;

  Config operator()(const char* usual = "default") const {
    return Config::load(name->value_or(usual), *overrides);
  }
};

ConfigOptions add_config_options(CLI::App& command);
std::function<DeviceOptions()> add_device_options(CLI::App& command, Backend usual);
std::function<Program()> add_program(CLI::App& command, const Program& after_dashes);

// Refuses a file that could not be written, before the work that would fill it.
std::filesystem::path output_path(std::string_view option, const std::filesystem::path& file);

}  // namespace gyre::tools
