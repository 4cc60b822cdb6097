#include "tools/profile/profile.h"

#include <fmt/core.h>

#include <csignal>

#include "support/files.h"
#include "tools/commands.h"
#include "tools/profile/reports.h"
#include "tools/supervise.h"

namespace gyre::profile {
namespace {

constexpr Interval kUsualWindow{0, 1999};

// Returns false if there is nothing to report.
bool report(const DeviceOptions& device, const Outputs& outputs) {
  const Run run = read_run(device.folder);
  if (run.launches.empty()) {
    fmt::print(stderr, "gyre: there is no profile, since no launch ran on the RTL{}\n",
               device.details.empty() ? "" : ": `gyre run --stats` lists the names for --detail");
    return false;
  }
  fmt::print(stderr, "{}", summary(run));
  const auto write = [&](const std::filesystem::path& file, const auto& content) {
    if (file.empty()) return;
    write_file(file, content(run));
    fmt::print(stderr, "gyre: wrote {}\n", file.string());
  };
  write(outputs.page, page);
  write(outputs.json, data);
  write(outputs.perfetto, perfetto_trace);
  write(outputs.instructions, instruction_table);
  write(outputs.requests, request_table);
  if (run.cycles() <= static_cast<std::uint64_t>(device.window.first)) {
    fmt::print(stderr, "gyre: --cycles starts after the run's {} cycles\n", run.cycles());
  }
  return true;
}

}  // namespace

int run(DeviceOptions device, const std::vector<std::string>& program, const Outputs& outputs) {
  const TemporaryFolder folder;
  const bool traces = !(outputs.perfetto.empty() && outputs.waves.empty() &&
                        outputs.instructions.empty() && outputs.requests.empty());
  device.tool = Tool::Profile;
  device.folder = folder.path();
  device.window = outputs.window.value_or(traces ? Interval{} : kUsualWindow);
  device.waves = outputs.waves;
  if (!outputs.waves.empty()) remove(outputs.waves);
  try {
    const int status = tools::run(device, program);
    return report(device, outputs) || status != 0 ? status : 1;
  } catch (const tools::Signalled& ended) {
    if (ended.signal != SIGINT && ended.signal != SIGTERM) report(device, outputs);
    throw;
  }
}

}  // namespace gyre::profile
