#include "sim/rtl/simulated_memory.h"

#include <fmt/core.h>

#include <stdexcept>

namespace gyre::sim {

void SimulatedMemory::check(const char* what, std::uint32_t address, std::size_t bytes) const {
  if (address % bytes == 0 && memory_.contains(address, bytes)) return;
  throw std::runtime_error(
      fmt::format("the RTL's {} of {} bytes at {:#010x} is misaligned or outside memory", what,
                  bytes, address));
}

Cycle SimulatedMemory::accept(Cycle now, const MemoryTiming::Access& access) {
  const Cycle due = timing_.accept(now, access);
  if (probe_ != nullptr) probe_->requested(access.address, access.bytes, access.write, due - now);
  return due;
}

Cycle SimulatedMemory::read(Cycle now, std::uint32_t address, std::span<std::byte> line) {
  check("read", address, line.size());
  memory_.read(address, line);
  return accept(now, {address, static_cast<unsigned>(line.size()), false});
}

Cycle SimulatedMemory::write(Cycle now, const MemoryRequest& request, unsigned bytes) {
  check("write", request.address, bytes);
  for (unsigned at = 0; lockstep_ != nullptr && at < bytes; at += 64) {
    lockstep_->about_to_write(request.address + at, request.strobe[at / 64]);
  }
  const std::span<std::byte> row = memory_.bytes(request.address, bytes);
  for (unsigned at = 0; at < bytes; ++at) {
    if (request.writes_byte(at)) row[at] = request.data[at];
  }
  return accept(now, {request.address, bytes, true});
}

}  // namespace gyre::sim
