// OpenCL's build options, checked and sorted by the part of the compiler that they concern.
#pragma once

#include <string>
#include <vector>

#include "compiler/client/compile.h"

namespace gyre::compiler {

struct Options {
  std::vector<std::string> clang;  // Passed on as they are.
  std::string standard = "CL1.2";
  bool optimise = true;
  bool debug_variables = false;
  bool flushes_subnormals = false;
  bool create_library = false;
};

// Throws OptionError.
Options parse_options(const Request& request);

}  // namespace gyre::compiler
