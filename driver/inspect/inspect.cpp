// Chooses the inspector.
#include "driver/inspect/debugger.h"
#include "driver/inspect/profiler.h"
#include "driver/inspect/sanitizer.h"

namespace gyre::driver {

std::unique_ptr<Inspector> make_inspector(const DeviceOptions& options, Allocator& allocator) {
  if (options.tool == Tool::Profile) return std::make_unique<Profiler>(options);
  if (options.tool == Tool::Check) return std::make_unique<Sanitizer>(options, allocator);
  if (options.tool == Tool::Debug) return std::make_unique<Debugger>(options);
  return nullptr;
}

}  // namespace gyre::driver
