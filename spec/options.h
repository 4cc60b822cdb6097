// Which device a program gets, and how the `gyre` command hands that choice to the driver.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "spec/config.h"

namespace gyre {

enum class Backend : std::uint8_t { Model, Rtl, Systemc, Fpga };
enum class Api : std::uint8_t { Opencl, Cuda };
enum class Tool : std::uint8_t { None, Profile, Check, Debug };

std::string_view backend_name(Backend backend);

// Whole numbers, with both ends.
struct Interval {
  std::int64_t first = 0;
  std::int64_t last = INT64_MAX;

  // "FIRST-LAST", or one number.
  static std::optional<Interval> parse(std::string_view text);
  [[nodiscard]] bool holds(std::int64_t number) const { return first <= number && number <= last; }
};

// Some launches of one kernel, which are counted from 1.
struct Detail {
  std::string kernel;
  Interval launches{};

  // As `--detail` spells it, or throws ConfigError.
  static Detail parse(std::string_view text);
};

struct DeviceOptions {
  Backend backend = Backend::Model;
  Api api = Api::Opencl;  // Set by `from_environment`.
  std::string port{};     // Of a board.
  Config config{};
  std::optional<Config> cuda_config{};  // For CUDA programs, unless the user has chosen a machine.
  std::uint64_t max_cycles = 0;         // 0 for no limit.
  std::filesystem::path stats{};        // Absolute, or empty for none.
  bool lockstep = false;
  std::vector<Detail> details{};  // If there are any, other launches run on the model.

  Tool tool = Tool::None;
  std::filesystem::path folder{};  // Where the tool's two halves meet.
  Interval window{};               // The cycles that the profiler traces,
  std::filesystem::path waves{};   // also as waveforms unless this is empty.

  // Sets `backend` and `port` as `--on` spells them, or throws ConfigError.
  void choose(std::string_view on);

  [[nodiscard]] std::string to_toml() const;
  static DeviceOptions parse(std::string_view toml);

  // Both use the variable GYRE_DEVICE. Without it, the defaults above hold.
  static DeviceOptions from_environment(Api api = Api::Opencl);
  void to_environment() const;
};

}  // namespace gyre
