// A job of a sweep is a folder, named by a hash of all that is known to decide its result. It holds
// what to run, the output, and last of all the result, so a kill leaves no half of one.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "spec/options.h"

namespace gyre::sweep {

using Json = nlohmann::ordered_json;

class Job {
 public:
  // Runs the program on the device.
  static Job for_program(const std::filesystem::path& parent, const DeviceOptions& device,
                         const std::vector<std::string>& program);
  // Synthesises the RTL. Configurations with the same RTL get the same job.
  static Job for_area(const std::filesystem::path& parent, const Config& config);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::filesystem::path log() const { return folder_ / "output.txt"; }
  // Its statistics or area, with "failure" unless all went well. Nothing before it has ended.
  [[nodiscard]] std::optional<Json> result() const;
  [[nodiscard]] bool succeeded() const;
  void forget() const;
  // All that ran this program from the same sources, in this sweep or an earlier one, in order.
  [[nodiscard]] std::vector<Job> kin() const;
  // The same work, with a result of its own.
  [[nodiscard]] Job twin() const;

  auto operator<=>(const Job&) const = default;

 private:
  Job(const std::filesystem::path& parent, const std::string& key, const Json& order);

  std::filesystem::path folder_;
};

// `gyre sweep-point`: does the job in this folder.
int run_point(const std::filesystem::path& folder);

}  // namespace gyre::sweep
