// Runs the benchmark suite on the first device of any OpenCL platform, and prints a line for each
// workload. `gyre bench` reads these lines.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <span>

#include "tools/bench/suite/workload.h"

namespace gyre::bench {
namespace {

constexpr const char* kLine = "{:<14} {:<6} {:>8} {:>12} {:>10} {:>10}\n";

struct Entry {
  std::string kernel_file;
  Workload workload;
};

// All of them if `names` is empty.
std::vector<Entry> select(const std::vector<std::string>& names) {
  std::vector<Family> families{comparison_family(), dense_family(), irregular_family()};
  if (host::Device().info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE) {
    std::ranges::move(image_families(), std::back_inserter(families));
  }
  std::vector<Entry> all;
  std::string known;
  for (const Family& family : families) {
    for (const Workload& workload : family.workloads) {
      all.push_back({family.kernel_file, workload});
      known += " " + workload.name;
    }
  }
  std::vector<Entry> selected;
  for (const std::string& name : names) {
    const auto entry = std::ranges::find(all, name, [](const Entry& e) { return e.workload.name; });
    if (entry == all.end()) {
      std::string message = "There is no workload " + name + " for this device. There are:";
      throw std::invalid_argument(message.append(known));
    }
    selected.push_back(*entry);
  }
  return names.empty() ? all : selected;
}

// On a terminal, each note takes the place of the last, and so does whatever is printed next.
void show_progress(const std::string& note) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\x1b[K{}\r", note);
}

// From FOLDER/FILE.cl.spv if there is a folder, and else from the source.
host::Program build(const host::Device& device, const std::string& kernel_file,
                    const std::string& spirv_folder) {
  if (spirv_folder.empty()) {
    const std::size_t tile = Trial::tile_for(device);
    return device.build(host::embedded(kernel_file),
                        fmt::format("-DTILE={} -DGROUP={}", tile, tile * tile));
  }
  const std::string path = fmt::format("{}/{}.spv", spirv_folder, kernel_file);
  std::ifstream module(path, std::ios::binary);
  if (!module) throw std::runtime_error("Cannot read " + path);
  return device.build_spirv({std::istreambuf_iterator<char>(module), {}});
}

bool run(const std::vector<Entry>& entries, bool large, const std::string& spirv_folder) {
  const host::Device device;
  bool all_right = true;
  for (std::size_t done = 0; const auto& [kernel_file, workload] : entries) {
    show_progress(fmt::format("{}/{} {}", done + 1, entries.size(), workload.name));
    Trial trial(device, build(device, kernel_file, spirv_folder), large);
    const Demand demand = workload.run(trial);
    show_progress("");
    if (done++ == 0) {
      fmt::print(kLine, "workload", "result", "launches", "nanoseconds", "flops", "bytes");
    }
    fmt::print(kLine, workload.name, trial.right() ? "right" : "wrong", trial.launches(),
               trial.time().count(), demand.flops, 4 * demand.words);
    std::fflush(stdout);
    all_right = all_right && trial.right();
  }
  return all_right;
}

bool run(std::span<char*> arguments) {
  if (arguments.size() >= 2 && arguments[0] == std::string_view("-o")) {
    if (std::freopen(arguments[1], "w", stdout) == nullptr) {
      throw std::runtime_error(fmt::format("Cannot write {}", arguments[1]));
    }
    arguments = arguments.subspan(2);
  }
  std::string spirv_folder;
  if (arguments.size() >= 2 && arguments[0] == std::string_view("--spirv")) {
    spirv_folder = arguments[1];
    arguments = arguments.subspan(2);
  }
  const std::string size = arguments.empty() ? "" : arguments[0];
  if (size != "small" && size != "large") {
    throw std::invalid_argument(
        "Usage: gyre-workloads [-o REPORT] [--spirv FOLDER] small|large [NAME...]");
  }
  return run(select({arguments.begin() + 1, arguments.end()}), size == "large", spirv_folder);
}

}  // namespace
}  // namespace gyre::bench

int main(int argc, char** argv) try {
  return gyre::bench::run({argv + 1, argv + argc}) ? 0 : 1;
} catch (const std::invalid_argument& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
