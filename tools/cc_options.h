// The command line of `gyre cc`, which takes what makefiles pass to GCC and nvcc.
#pragma once

#include <CLI/CLI.hpp>

#include "tools/commands.h"

namespace gyre::tools {

// Compilers spell long options with one dash, which the parser would read as several short ones.
void spell_for_parser(std::vector<std::string>& words);

void add_compile_options(CLI::App& command, CompileOptions& options);

}  // namespace gyre::tools
