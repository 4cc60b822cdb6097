// The file that `--stats` asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/core/range.h"
#include "spec/options.h"
#include "spec/spec.h"
#include "support/descriptor.h"

namespace gyre::driver {

struct LaunchRecord {
  std::string_view kernel;
  std::string_view binary;  // A hash of its code.
  Range range;
  std::vector<std::pair<spec::Counter, std::uint64_t>> counters;
  double host_seconds{};
  std::string_view failure;  // Empty if the launch ran to its end.

  // Nothing if the back end does not count this.
  [[nodiscard]] std::optional<std::uint64_t> count(spec::Counter wanted) const;
};

// The file is complete JSON after every call, whatever becomes of the program. A launch costs one
// short write, and the processes of one run share the file.
class StatisticsFile {
 public:
  explicit StatisticsFile(const DeviceOptions& options);
  void append(const LaunchRecord& launch);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace gyre::driver
