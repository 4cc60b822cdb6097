// Chooses the inspector.
#include "driver/core/inspector.h"

namespace gyre::driver {

std::unique_ptr<Inspector> make_inspector(const DeviceOptions& /*options*/,
                                          Allocator& /*allocator*/) {
  return nullptr;
}

}  // namespace gyre::driver
