// The cache of simulators. A file appears in it by a rename, so a killed build leaves none.
#include "sim/rtl/simulator_cache.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>

#include "sim/rtl/simulator_build.h"
#include "support/files.h"
#include "support/paths.h"

namespace gyre::sim {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPrebuilt = "lib/gyre/simulators";
constexpr std::uintmax_t kCacheBytes = 512 << 20;

// Null if the library is missing or damaged.
void* open_library(const fs::path& library, const char* symbol) {
  // The loader would crash on a truncated file.
  if (!read_sealed(library)) return nullptr;
  touch(library);
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return nullptr;
  return dlsym(handle, symbol);
}

}  // namespace

void* load_simulator(Design design, const char* symbol) {
  const SimulatorBuild build(std::move(design));
  const fs::path installed = install_root() / kPrebuilt / (build.key() + ".so");
  if (void* factory = open_library(installed, symbol)) return factory;
  const fs::path cache = cache_folder("rtl");
  const fs::path library = cache / (build.key() + ".so");
  if (void* factory = open_library(library, symbol)) return factory;

  // The key's first digit picks one of sixteen workshops. Different simulators can then mostly be
  // built side by side, and what killed builds leave behind stays bounded.
  const fs::path workshop = cache / fmt::format("build-{}", build.key().front());
  const FileLock lock(workshop.string() + ".lock", [] {
    fmt::print(stderr, "gyre: waiting for another run's simulator build\n");
  });
  if (void* factory = open_library(library, symbol)) return factory;

  fs::remove_all(workshop);
  fs::create_directory(workshop);
  trim_cache(cache, kCacheBytes);
  const TemporaryFolder folder(workshop);
  write_sealed(library, read_file(build.run(folder.path(), cache)));
  if (void* factory = open_library(library, symbol)) return factory;
  throw std::runtime_error(fmt::format("cannot load the simulator: {}", dlerror()));
}

CircuitFactory load_gpu(const Config& config, bool waves) {
  const std::uint32_t lanes = config.number("lanes");
  Design design{.name = fmt::format("{} x {} x {} (cores x warps x lanes)", config.number("cores"),
                                    config.number("warps"), lanes),
                .harness = "sim/rtl/harness/harness.cpp",
                .sources = hardware_sources(config),
                .defines = {"-DGYRE_TRACE", fmt::format("-DGYRE_LANES={}", lanes)},
                .waves = waves,
                .coverage = std::getenv("GYRE_COVERAGE") != nullptr};
  for (const char* name : {"sim/rtl/harness/gyre_harness.sv", "sim/rtl/harness/circuit.h",
                           "sim/rtl/harness/probe.h", "sim/lockstep/trace.h"}) {
    design.sources.push_back(installed_source(name));
  }
  return reinterpret_cast<CircuitFactory>(load_simulator(std::move(design), "gyre_new_circuit"));
}

void keep_simulator(const Config& config, const fs::path& root) {
  Dl_info loaded{};
  dladdr(reinterpret_cast<void*>(load_gpu(config)), &loaded);
  const fs::path library = loaded.dli_fname;
  fs::create_directories(root / kPrebuilt);
  write_file(root / kPrebuilt / library.filename(), read_file(library));
}

}  // namespace gyre::sim
