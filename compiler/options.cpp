#include "compiler/options.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <set>

#include "compiler/errors.h"

namespace gyre::compiler {
namespace {

using Names = std::set<std::string_view>;

const Names kStandards{"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"};
const Names kMathOptions{"-cl-fast-relaxed-math", "-cl-finite-math-only", "-cl-no-signed-zeros",
                         "-cl-unsafe-math-optimizations"};
const Names kCompileOptions{"-Werror",
                            "-cl-fp32-correctly-rounded-divide-sqrt",
                            "-cl-kernel-arg-info",
                            "-cl-mad-enable",
                            "-cl-single-precision-constant",
                            "-cl-strict-aliasing",
                            "-cl-uniform-work-group-size",
                            "-w"};
constexpr std::string_view kFlush = "-cl-denorms-are-zero";
// These permit something that gains nothing on this machine.
const Names kUnusedFreedoms{"-cl-no-subgroup-ifp", "-cl-no-signed-zeroes"};

void parse_link_option(llvm::StringRef word, Options& options) {
  if (word == "-create-library") {
    options.create_library = true;
  } else if (word != "-enable-link-options" && !kMathOptions.contains(word)) {
    throw OptionError("unknown link option '" + word.str() + "'");
  }
}

void parse_compile_option(llvm::StringRef word, Options& options) {
  if (word == "-cl-opt-disable") {
    options.optimise = false;
  } else if (word == "-g") {
    options.debug_variables = true;
  } else if (word.consume_front("-cl-std=")) {
    if (!kStandards.contains(word)) {
      throw OptionError("-cl-std must be CL1.0, CL1.1, CL1.2, CL2.0 or CL3.0, not " + word.str());
    }
    options.standard = word;
  } else if (word.starts_with("-D") || word.starts_with("-U") || word.starts_with("-I") ||
             kMathOptions.contains(word) || kCompileOptions.contains(word)) {
    options.clang.push_back(word.str());
  } else {
    throw OptionError("unknown build option '" + word.str() + "'");
  }
}

}  // namespace

Options parse_options(const Request& request) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(request.options, saver, words);

  Options options;
  options.debug_variables = request.purpose == Purpose::Debug;
  if (const std::string& name = request.source.name; !request.source_folder.empty()) {
    options.clang.push_back("-fdebug-prefix-map=" + name + "=" + request.source_folder + "/" +
                            name);
  }
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string word = words[index];
    if (word == "-D" || word == "-U" || word == "-I") {
      if (++index == words.size()) throw OptionError("option '" + word + "' needs a value");
      word += words[index];
    }
    options.flushes_subnormals |= word == kFlush;
    if (word == kFlush || kUnusedFreedoms.contains(word)) continue;
    (request.action == Action::Link ? parse_link_option : parse_compile_option)(word, options);
  }
  return options;
}

}  // namespace gyre::compiler
