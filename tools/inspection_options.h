// The command lines of the tools that look inside a program's run.
#pragma once

#include "tools/options.h"

namespace gyre::tools {

Action add_profile(CLI::App& command, const Program& program);
Action add_check(CLI::App& command, const Program& program);
Action add_debug(CLI::App& command, const Program& program);
Action add_sweep(CLI::App& command, const Program& program);
Action add_sweep_point(CLI::App& command);

}  // namespace gyre::tools
