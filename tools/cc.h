// The three ways in which `gyre cc` builds, and what they share.
#pragma once

#include "compiler/client/compile.h"
#include "tools/commands.h"

namespace gyre::tools {

// Each prints the diagnostics, and throws if it fails.
std::vector<std::byte> binary_for(const compiler::Request& request);
void run_compiler(const std::vector<std::string>& arguments);

// The options that GCC and Clang take alike.
std::vector<std::string> common_flags(const CompileOptions& options);

// From C, C++ and assembly, with the GNU toolchain.
std::vector<std::byte> build_gnu_kernels(const CompileOptions& options);

// From CUDA and HIP, with any host sources, objects and libraries beside them.
void build_host_program(CompileOptions options);

}  // namespace gyre::tools
