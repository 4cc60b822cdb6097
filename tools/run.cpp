// `gyre run`: any program, with Gyre as its only OpenCL platform.
#include "tools/commands.h"
#include "tools/environment.h"
#include "tools/supervise.h"

namespace gyre::tools {

int run(const DeviceOptions& device, const std::vector<std::string>& program) {
  select_device(device);
  return supervise(program);
}

}  // namespace gyre::tools
