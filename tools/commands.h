// The subcommands, one file each. main.cpp declares their options. Each returns the exit status.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/board/board.h"
#include "spec/options.h"

namespace gyre::tools {

// Runs a program with Gyre as its only OpenCL platform.
int run(const DeviceOptions& device, const std::vector<std::string>& program);

// The same under the sanitizer, and under GDB.
int check(DeviceOptions device, const std::vector<std::string>& program);
int debug(DeviceOptions device, const std::vector<std::string>& program,
          const std::vector<std::string>& gdb_options);

struct CompileOptions {
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  std::vector<std::string> defines;
  std::vector<std::string> include_folders;
  std::string build_options;                // For our compiler.
  std::vector<std::string> compiler_flags;  // For Clang and GCC,
  std::vector<std::string> link_flags;      // when they link.
  std::vector<std::string> host_only;       // Of the first, those that CUDA's kernels must not get.
  bool compile_only = false;
  bool debug_device = false;
  bool all_cuda = false;
};
int cc(const Config& config, const CompileOptions& options);

// Writes the RTL of one configuration, and its list of files, for other tools to read.
enum class Top : std::uint8_t { Gpu, Axi, Board };
int export_rtl(const Config& config, Top top, const std::filesystem::path& folder);

int board(const sim::BoardOptions& options);
int selftest(DeviceOptions device);

}  // namespace gyre::tools
