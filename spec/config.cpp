// Reads, checks and prints configurations.
#include "spec/config.h"

#include <fmt/format.h>
#include <iconv.h>
#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <filesystem>
#include <sstream>

#include "spec/keys.h"
#include "support/files.h"

namespace gyre {
namespace {

using spec::Key;

constexpr std::size_t kMaxFileBytes = 16 << 10;

std::vector<std::string> names(const auto& table) {
  std::vector<std::string> result;
  result.reserve(table.size());
  for (const auto& row : table) result.emplace_back(row.name);
  return result;
}

const Key& find_key(std::string_view name, std::string_view where) {
  const auto key = std::ranges::find(spec::keys(), name, &Key::name);
  if (key != spec::keys().end()) return *key;
  throw ConfigError(fmt::format("{}: unknown key '{}'; the keys are {}", where, name,
                                fmt::join(names(spec::keys()), ", ")));
}

bool accepts(const Key& key, const Config::Value& value) {
  if (!key.values.empty()) return std::ranges::find(key.values, value) != key.values.end();
  const auto* number = std::get_if<std::int64_t>(&value);
  if (number == nullptr) return false;
  if (*number == 0 && key.or_zero) return true;
  return *number >= key.min && *number <= key.max && *number % key.multiple_of == 0 &&
         (!key.power_of_two || std::has_single_bit(static_cast<std::uint64_t>(*number)));
}

Config::Value checked(const Key& key, const toml::node& node, std::string_view where) {
  std::optional<Config::Value> value;
  if (node.is_integer()) value = node.as_integer()->get();
  if (node.is_boolean()) value = node.as_boolean()->get();
  if (node.is_string()) value = node.as_string()->get();
  if (value && accepts(key, *value)) return *value;
  std::ostringstream given;
  given << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  throw ConfigError(
      fmt::format("{}: {} cannot be {}; it takes {}", where, key.name, given.str(), key.allowed));
}

void apply_table(Config::Values& values, const toml::table& table, const std::string& prefix,
                 const std::string& origin) {
  for (const auto& [part, node] : table) {
    const std::string name = prefix + std::string(part.str());
    if (node.is_table() && !values.contains(name)) {
      apply_table(values, *node.as_table(), name + '.', origin);
    } else {
      const std::string where = fmt::format("{}:{}", origin, node.source().begin.line);
      values[name] = checked(find_key(name, where), node, where);
    }
  }
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

void apply_override(Config::Values& values, std::string_view setting, std::string_view option) {
  const std::string where = fmt::format("{} {}", option, setting);
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) throw ConfigError(where + ": write it as KEY=VALUE");
  const Key& key = find_key(trimmed(setting.substr(0, equals)), where);
  const std::string text(trimmed(setting.substr(equals + 1)));
  toml::table table;
  try {
    table = toml::parse("value = " + text);
  } catch (const toml::parse_error&) {
    table.insert("value", text);  // A word needs no quotes on the command line.
  }
  values[std::string(key.name)] = checked(key, table.at("value"), where);
}

// PowerShell's `>` and Notepad's "Unicode" write UTF-16, with a mark.
std::string as_utf8(std::string text) {
  if (!text.starts_with("\xff\xfe") && !text.starts_with("\xfe\xff")) return text;
  std::string converted(2 * text.size(), '\0');
  std::array ends{text.data(), converted.data()};
  std::array left{text.size(), converted.size()};
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"),
                                                          iconv_close);
  iconv(converter.get(), ends.data(), left.data(), &ends[1], &left[1]);
  return left[0] == 0 ? converted.substr(0, converted.size() - left[1]) : text;
}

// "round-robin" becomes "RoundRobin".
std::string camel(std::string_view words) {
  std::string result;
  bool starts_word = true;
  for (const char letter : words) {
    if (letter != '-') result += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
    starts_word = letter == '-';
  }
  return result;
}

std::string literal(const Config::Value& value) {
  const std::string text = std::visit([](const auto& held) { return fmt::to_string(held); }, value);
  return std::holds_alternative<std::string>(value) ? '"' + text + '"' : text;
}

}  // namespace

Config::Config() {
  for (const Key& key : spec::keys()) values_.emplace(key.name, key.initial);
}

Config Config::load(const std::string& preset_or_file, const std::vector<std::string>& overrides) {
  const auto* preset = std::ranges::find(spec::kPresets, preset_or_file, &spec::Preset::name);
  if (preset != spec::kPresets.end()) return parse(preset->toml, preset_or_file, overrides);
  try {
    return parse(as_utf8(read_file(preset_or_file, kMaxFileBytes)), preset_or_file, overrides);
  } catch (const std::system_error& error) {
    throw ConfigError(fmt::format("--config takes a TOML file or one of the presets {}: {}",
                                  fmt::join(presets(), ", "), error.what()));
  }
}

Config Config::parse(std::string_view toml, const std::string& origin,
                     const std::vector<std::string>& overrides) {
  Config config;
  try {
    apply_table(config.values_, toml::parse(toml), "", origin);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    throw ConfigError(fmt::format(
        "{}:{}:{}: not valid TOML: {}. It takes UTF-8 lines such as `gyre config` prints", origin,
        at.line, at.column, error.description()));
  }
  for (const std::string& setting : overrides) apply_override(config.values_, setting, "--set");
  return config;
}

Config Config::with(std::string_view setting, std::string_view option) const {
  Config changed = *this;
  apply_override(changed.values_, setting, option);
  return changed;
}

std::vector<std::string> Config::presets() { return names(spec::kPresets); }

const Config::Value& Config::at(std::string_view key) const {
  const auto entry = values_.find(key);
  if (entry == values_.end()) throw std::logic_error(fmt::format("there is no key '{}'", key));
  return entry->second;
}

std::uint32_t Config::number(std::string_view key) const {
  return static_cast<std::uint32_t>(std::get<std::int64_t>(at(key)));
}

bool Config::flag(std::string_view key) const { return std::get<bool>(at(key)); }

std::uint32_t Config::texture_bytes() const {
  return flag("texture.enabled") ? number("texture.size") : 0;
}

std::uint32_t Config::row_bytes() const {
  return std::clamp(4 * number("lanes"), 8U, number("line_size"));
}

const std::string& Config::text(std::string_view key) const {
  return std::get<std::string>(at(key));
}

std::string Config::to_toml() const {
  std::string result;
  for (const Key& key : spec::keys()) {
    result += fmt::format("# {}\n# Takes {}.\n{} = {}\n\n", key.doc, key.allowed, key.name,
                          literal(at(key.name)));
  }
  result.pop_back();
  return result;
}

std::string Config::to_systemverilog() const {
  std::string body;
  const auto define = [&body](std::string_view name, std::int64_t number) {
    body += fmt::format("  localparam int {} = {};\n", name, number);
  };
  for (const Key& key : spec::keys()) {
    if (key.parameter.empty()) continue;
    const Value& value = at(key.name);
    if (std::holds_alternative<std::string>(value)) {
      for (int index = 0; const Value& word : key.values) {
        define(std::string(key.parameter) + camel(std::get<std::string>(word)), index++);
      }
      define(key.parameter, std::ranges::find(key.values, value) - key.values.begin());
    } else {
      define(key.parameter,
             std::holds_alternative<bool>(value) ? (flag(key.name) ? 1 : 0) : number(key.name));
    }
  }
  return fmt::format(
      "// Generated from a configuration. Do not edit.\n"
      "// verilator lint_off UNUSEDPARAM\n"
      "// A shape need not use every constant.\n"
      "package gyre_config_pkg;\n{}endpackage\n"
      "// verilator lint_on UNUSEDPARAM\n",
      body);
}

}  // namespace gyre
