#include "tools/sweep/point.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "sim/rtl/sources.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/paths.h"
#include "tools/commands.h"
#include "tools/supervise.h"
#include "tools/synth/synth.h"

namespace gyre::sweep {
namespace {

namespace fs = std::filesystem;

// It grows when the meaning of a result changes.
constexpr int kResultFormat = 1;
constexpr const char* kOrder = "job.msgpack";  // Arguments need not be UTF-8, as JSON must.
constexpr const char* kTwin = "twin";
constexpr const char* kResult = "result.json";

// Of the hardware, the compiler, the driver, and each word of the command that names a file.
const std::string& sources_hash(const std::vector<std::string>& program) {
  static const std::string known = [&] {
    Hash hash;
    hash.add(sim::hardware_hash()).add(fs::current_path().string());
    for (const char* name : {"bin/gyre", "lib/libgyre_opencl.so", "lib/libgyre_cuda.so",
                             "lib/libgyre.so", "share/gyre/compiler.sha256"}) {
      hash.add(read_file(install_root() / name));
    }
    for (const std::string& word : program) {
      std::error_code no_name;
      hash.add(word).add(fs::is_regular_file(word, no_name) ? read_file(word) : "");
    }
    return hash.hex();
  }();
  return known;
}

// Returns why it failed, or nothing.
std::string perform(const Json& order, const fs::path& report) try {
  DeviceOptions device = DeviceOptions::parse(order.at("device").get<std::string>());
  if (!order.contains("program")) {
    synth::measure(device.config, {.report = report});
    return "";
  }
  fs::current_path(order.at("folder").get<std::string>());
  device.stats = report;
  const int status = tools::run(device, order.at("program"));
  return status == 0 ? "" : fmt::format("exit status {}", status);
} catch (const tools::Signalled& ended) {
  if (ended.signal == SIGINT || ended.signal == SIGTERM) throw;
  return strsignal(ended.signal);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return "error";
}

}  // namespace

Job::Job(const fs::path& parent, const std::string& key, const Json& order)
    : folder_(parent / Hash().add(key).hex()) {
  fs::create_directories(folder_);
  std::string bytes;
  Json::to_msgpack(order, bytes);
  write_file(folder_ / kOrder, bytes);
}

Job Job::for_program(const fs::path& parent, const DeviceOptions& device,
                     const std::vector<std::string>& program) {
  const std::string toml = device.to_toml();
  return {parent / sources_hash(program),
          toml,
          {{"device", toml}, {"program", program}, {"folder", fs::current_path().string()}}};
}

Job Job::for_area(const fs::path& parent, const Config& config) {
  return {parent,
          sim::hardware_hash() + config.to_systemverilog(),
          {{"device", DeviceOptions{.config = config}.to_toml()}}};
}

std::optional<Json> Job::result() const {
  if (!exists(folder_ / kResult)) return std::nullopt;
  Json result = Json::parse(read_file(folder_ / kResult), nullptr, /*allow_exceptions=*/false);
  if (!result.is_object() || result["format"] != kResultFormat) return std::nullopt;
  return result;
}

bool Job::succeeded() const {
  const std::optional<Json> ended = result();
  return ended && !ended->contains("failure");
}

void Job::forget() const { remove(folder_ / kResult); }

std::vector<Job> Job::kin() const {
  std::vector<Job> found;
  for (const fs::path& folder : fs::directory_iterator(folder_.parent_path())) {
    if (folder.filename() != Hash().add(kTwin).hex()) found.emplace_back(*this).folder_ = folder;
  }
  std::ranges::sort(found);
  return found;
}

Job Job::twin() const {
  return {folder_.parent_path(), kTwin, Json::from_msgpack(read_file(folder_ / kOrder))};
}

int run_point(const fs::path& folder) {
  // A point that a killed sweep left to Slurm may still be at work.
  const FileLock lock(folder / "lock");
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
  const Descriptor log(
      open((folder / "output.txt").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
      folder / "output.txt");
  dup2(nothing.number(), STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(log.number(), stream);

  const fs::path report = folder / "report.json";
  remove(report);
  const std::string failure = perform(Json::from_msgpack(read_file(folder / kOrder)), report);
  Json result = exists(report) ? Json::parse(read_file(report)) : Json::object();
  result["format"] = kResultFormat;
  if (!failure.empty()) result["failure"] = failure;
  write_file(folder / kResult, result.dump() + '\n');
  remove(report);
  return 0;
}

}  // namespace gyre::sweep
