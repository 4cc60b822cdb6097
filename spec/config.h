// A machine's configuration: a checked value for every key of spec/config.toml.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gyre {

// The user asked for something impossible. The message names the cause and what is allowed.
struct ConfigError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Config {
 public:
  using Value = std::variant<std::int64_t, bool, std::string>;
  using Values = std::map<std::string, Value, std::less<>>;

  // Every key at its default.
  Config();
  // A preset's name or a TOML file's path, then overrides such as "warps=4". Throws ConfigError.
  static Config load(const std::string& preset_or_file,
                     const std::vector<std::string>& overrides = {});
  // The same from TOML text, which messages call `origin`.
  static Config parse(std::string_view toml, const std::string& origin,
                      const std::vector<std::string>& overrides = {});
  static std::vector<std::string> presets();
  // With one key changed by "KEY=VALUE", which messages blame on `option`.
  [[nodiscard]] Config with(std::string_view setting, std::string_view option) const;

  [[nodiscard]] std::uint32_t number(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  // Of the texture cache, or 0 without the unit.
  [[nodiscard]] std::uint32_t texture_bytes() const;
  // Of a row: what a cache or the memory port moves in a cycle.
  [[nodiscard]] std::uint32_t row_bytes() const;
  [[nodiscard]] const std::string& text(std::string_view key) const;
  [[nodiscard]] const Values& values() const { return values_; }

  // Every key, under a comment with its meaning and the values that it takes.
  [[nodiscard]] std::string to_toml() const;
  // The package `gyre_config_pkg`. Keys that do not reach the RTL leave it unchanged.
  [[nodiscard]] std::string to_systemverilog() const;

  bool operator==(const Config&) const = default;

 private:
  [[nodiscard]] const Value& at(std::string_view key) const;

  Values values_;
};

}  // namespace gyre
