#include "driver/inspect/bounds.h"

#include <fmt/core.h>

#include <algorithm>

namespace gyre::driver {
namespace {

std::optional<Trespass> outside(std::string_view object, std::string_view name,
                                std::uint32_t offset, std::uint32_t size, unsigned bytes,
                                bool writes) {
  if (std::uint64_t{offset} + bytes <= size) return std::nullopt;
  return Trespass{writes ? "out-of-bounds write" : "out-of-bounds read", object, name,
                  static_cast<std::int32_t>(offset), size};
}

std::optional<Trespass> in_block(const Block& block, std::uint32_t address, unsigned bytes,
                                 bool writes) {
  const std::uint32_t offset = address - block.address;
  if (!block.released) return outside("a buffer", "", offset, block.size, bytes, writes);
  return Trespass{"use after release", "a released buffer", "", offset, block.size};
}

}  // namespace

std::string Trespass::text(unsigned bytes) const {
  if (object.empty()) return fmt::format("accesses {:#010x}, which is in no buffer", offset);
  return fmt::format("accesses {} byte{} at offset {} of {}{}, which holds {}", bytes,
                     bytes == 1 ? "" : "s", offset, object,
                     name.empty() ? "" : fmt::format(" '{}'", name), size);
}

void BoundsChecker::start(const Launch& launch) {
  recent_.fill({});
  arguments_.assign(launch.arguments.bounds().begin(), launch.arguments.bounds().end());
  // Sub-buffers can share an address, which then allows what any of them does.
  for (Bounds& one : arguments_) {
    for (const Bounds& other : launch.arguments.bounds()) {
      if (other.address != one.address) continue;
      one.size = std::max(one.size, other.size);
      one.readable |= other.readable;
      one.writable |= other.writable;
    }
  }
}

std::optional<Trespass> BoundsChecker::in_array(compiler::HintedAccess access, std::uint32_t offset,
                                                std::uint32_t size) {
  constexpr std::array kArrays{"a private array", "a global array", "a constant array",
                               "a local array"};
  return outside(kArrays.at(access.space), "", offset, size, access.bytes, access.writes);
}

std::optional<Trespass> BoundsChecker::through_argument(compiler::HintedAccess access,
                                                        std::uint32_t base, std::uint32_t address) {
  const auto given = std::ranges::find(arguments_, base, &Bounds::address);
  if (given == arguments_.end()) {
    // CUDA passes any address, also one that lies beside its buffer.
    const Block* block = block_at(base);
    return block != nullptr ? in_block(*block, address, access.bytes, access.writes) : std::nullopt;
  }
  const char* object = base >= spec::kLocalStart ? "the local array" : "the buffer";
  const std::string_view name = given->argument->name;
  if (!(access.writes ? given->writable : given->readable)) {
    return Trespass{access.writes ? "write to a read-only buffer" : "read of a write-only buffer",
                    object, name, address - base, given->size};
  }
  return outside(object, name, address - base, given->size, access.bytes, access.writes);
}

std::optional<Trespass> BoundsChecker::in_any_buffer(std::uint32_t address, unsigned bytes,
                                                     bool writes) {
  // An atomic operation on less than a word takes all of it, so only the first byte must be inside.
  if (const Block* block = block_at(address)) return in_block(*block, address, 1, writes);
  if (const auto below = allocator_.block_below(address)) {
    return in_block({below->address, below->size, false}, address, bytes, writes);
  }
  return Trespass{writes ? "out-of-bounds write" : "out-of-bounds read", "", "", address};
}

const Block* BoundsChecker::block_at(std::uint32_t address) {
  const auto holds = [&](const Block& block) { return address - block.address < block.size; };
  if (const auto* known = std::ranges::find_if(recent_, holds); known != recent_.end())
    return known;
  const auto below = allocator_.block_below(address);
  return below && holds(*below) ? &(recent_[oldest_++ % recent_.size()] = *below) : nullptr;
}

}  // namespace gyre::driver
