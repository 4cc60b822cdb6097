#include "driver/core/statistics.h"

#include <fcntl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "sim/rtl/sources.h"
#include "spec/counters.h"
#include "support/files.h"

namespace gyre::driver {
namespace {

using Json = nlohmann::ordered_json;

// `launches` comes last, so that a new entry only has to overwrite this.
constexpr std::string_view kEnding = "\n]}\n";

std::string opening(const DeviceOptions& options) {
  Json config;
  for (const auto& [key, value] : options.config.values()) {
    std::string pointer = "/" + key;
    std::ranges::replace(pointer, '.', '/');
    std::visit([&](const auto& plain) { config[Json::json_pointer(pointer)] = plain; }, value);
  }
  const std::string text = Json{
      {"backend", backend_name(options.backend)},
      {"api", options.api == Api::Cuda ? "cuda" : "opencl"},
      {"hardware_hash", sim::hardware_hash()},
      {"config", config},
      {"launches",
       Json::array()}}.dump();
  return text.substr(0, text.rfind(']'));
}

}  // namespace

std::optional<std::uint64_t> LaunchRecord::count(spec::Counter wanted) const {
  const auto found = std::ranges::find(counters, wanted, [](auto& one) { return one.first; });
  return found != counters.end() ? std::optional(found->second) : std::nullopt;
}

StatisticsFile::StatisticsFile(const DeviceOptions& options)
    : path_(options.stats),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), path_.string()) {
  const FileLock lock(path_);
  if (lseek(file_.number(), 0, SEEK_END) == 0) file_.write_all(opening(options).append(kEnding));
}

void StatisticsFile::append(const LaunchRecord& launch) {
  Json entry{{"kernel", launch.kernel}};
  for (const auto& [counter, count] : launch.counters) {
    entry[std::string(spec::kCounterNames.at(static_cast<std::size_t>(counter)))] = count;
  }
  entry["host_seconds"] = launch.host_seconds;
  entry["code_hash"] = launch.binary;
  entry["global_size"] = launch.range.size;
  entry["local_size"] = launch.range.group;
  if (!launch.failure.empty()) entry["fault"] = launch.failure;

  const FileLock lock(path_);
  char before = 0;
  if (lseek(file_.number(), -std::ssize(kEnding) - 1, SEEK_END) < 0 ||
      read(file_.number(), &before, 1) != 1) {
    throw_errno("appending to " + path_.string());
  }
  file_.write_all((before == '[' ? "\n" : ",\n") + entry.dump().append(kEnding));
}

}  // namespace gyre::driver
