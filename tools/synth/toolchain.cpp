#include "tools/synth/toolchain.h"

#include <fmt/core.h>

#include <stdexcept>

#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"

namespace gyre::synth {
namespace {

void run_or_throw(const Command& command, const std::string& failure) {
  const Outcome outcome = run_process(command);
  if (outcome.status == 0) return;
  constexpr std::size_t kShown = 8192;
  const std::string said = outcome.output + outcome.errors;
  throw std::runtime_error(failure + ":\n" +
                           said.substr(said.size() - std::min(said.size(), kShown)));
}

std::filesystem::path installed_program(const Tool& tool) {
  const std::filesystem::path cache = cache_folder("synthesis");
  const std::filesystem::path venv = cache / (tool.package + "-" + tool.version);
  const FileLock lock(cache / "lock");
  // The mark comes last, so an install that was interrupted starts again.
  if (!exists(venv / "installed")) {
    fmt::print(stderr, "gyre: installing {} in {}; its first run takes a minute longer\n",
               tool.package, venv.string());
    run_or_throw({{"python3", "-m", "venv", "--clear", venv}},
                 "cannot make a Python environment, which takes Debian's python3-venv");
    run_or_throw({{venv / "bin/python", "-m", "pip", "install", "--quiet",
                   tool.package + "==" + tool.version}},
                 "cannot install " + tool.package);
    write_file(venv / "installed", std::string_view());
  }
  return venv / "bin" / tool.program;
}

}  // namespace

void run_tool(const Tool& tool, std::vector<std::string> arguments,
              const std::filesystem::path& folder,
              const std::function<void(std::string_view)>& on_line) {
  arguments.insert(arguments.begin(), installed_program(tool));
  run_or_throw(
      {.arguments = arguments, .folder = folder, .on_line = on_line, .merges_errors = true},
      tool.program + " failed");
}

void run_yosys(const std::string& script, const std::filesystem::path& folder) {
  write_file(folder / "gyre.ys", script);
  run_tool(kYosys, {"-q", "-l", "yosys.log", "gyre.ys"}, folder);
}

}  // namespace gyre::synth
