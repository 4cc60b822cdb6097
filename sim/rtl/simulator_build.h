// Turns a design into a shared library, with Verilator and the C++ compiler.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/rtl/sources.h"

namespace gyre::sim {

// What a simulator is built from. Its top module is `gyre_harness`.
struct Design {
  std::string name;     // For the user.
  std::string harness;  // The installed C++ file that wraps it.
  std::vector<SourceFile> sources;
  std::vector<std::string> defines;  // For both languages.
  bool waves = false;
  bool coverage = false;
};

class SimulatorBuild {
 public:
  // Reads the sources. Later edits change neither the key nor what is built.
  explicit SimulatorBuild(Design design);

  // A hash of the sources and of how they are built.
  [[nodiscard]] const std::string& key() const { return key_; }

  // Works in the empty `folder`, and returns the library there. What all configurations share is
  // kept in `cache`. Reports progress on standard error, and throws with a failed tool's messages.
  [[nodiscard]] std::filesystem::path run(const std::filesystem::path& folder,
                                          const std::filesystem::path& cache) const;

 private:
  Design design_;
  std::string key_;
};

}  // namespace gyre::sim
