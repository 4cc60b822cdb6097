// `gyre check`: a program under the sanitizer, which works in the driver: see driver/inspect.
#include <fmt/core.h>

#include <set>

#include "driver/inspect/folder.h"
#include "tools/commands.h"

namespace gyre::tools {

int check(DeviceOptions device, const std::vector<std::string>& program) {
  const TemporaryFolder folder;
  device.tool = Tool::Check;
  device.folder = folder.path();
  const int status = run(device, program);
  if (!exists(folder.path() / driver::kFindingsFile)) {
    fmt::print(stderr, "gyre: nothing was checked, since the program launched no kernel on Gyre\n");
    return status != 0 ? status : 1;
  }
  const auto lines = driver::source_lines(folder.path(), folder.path() / driver::kFindingsFile);
  const std::size_t count = std::set(lines.begin(), lines.end()).size();
  fmt::print(stderr, "gyre: {} finding{}\n", count, count == 1 ? "" : "s");
  return status != 0 ? status : count != 0 ? 1 : 0;
}

}  // namespace gyre::tools
