#include "driver/core/allocator.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/core/errors.h"
#include "driver/core/rounding.h"
#include "spec/spec.h"

namespace gyre::driver {
namespace {

std::uint32_t guarded_size(std::uint32_t size) {
  constexpr std::uint32_t kGap = 4096;
  return round_up(size + kGap, kGap);
}

}  // namespace

std::optional<std::uint32_t> Heap::take(std::uint32_t size, std::uint32_t room) {
  if (const auto tightest = by_size_.lower_bound({size, 0}); tightest != by_size_.end()) {
    const auto [hole_size, offset] = *tightest;
    remove_hole(holes_.find(offset));
    if (hole_size > size) add_hole(offset + size, hole_size - size);
    return offset;
  }
  if (size > room) return std::nullopt;
  return std::exchange(extent_, extent_ + size);
}

void Heap::give_back(std::uint32_t offset, std::uint32_t size) {
  if (const auto above = holes_.find(offset + size); above != holes_.end()) {
    size += above->second;
    remove_hole(above);
  }
  if (auto below = holes_.lower_bound(offset); below != holes_.begin()) {
    --below;
    if (below->first + below->second == offset) {
      offset = below->first;
      size += below->second;
      remove_hole(below);
    }
  }
  if (offset + size == extent_) {
    extent_ = offset;
  } else {
    add_hole(offset, size);
  }
}

void Heap::add_hole(std::uint32_t offset, std::uint32_t size) {
  holes_.emplace(offset, size);
  by_size_.emplace(size, offset);
}

void Heap::remove_hole(Holes::iterator hole) {
  by_size_.erase({hole->second, hole->first});
  holes_.erase(hole);
}

Allocation& Allocation::operator=(Allocation&& other) noexcept {
  std::swap(owner_, other.owner_);
  std::swap(address_, other.address_);
  std::swap(size_, other.size_);
  return *this;
}

Allocation::~Allocation() {
  if (owner_ != nullptr) owner_->free(address_, size_);
}

std::optional<Allocation> Allocator::take(Region region, std::uint64_t size,
                                          std::uint32_t reserve) {
  if (size > memory_bytes_) return std::nullopt;
  const bool global = region == Region::Global;
  const bool guarded = global && guards_;
  const std::uint32_t rounded = round_up(std::max<std::uint64_t>(size, 1), spec::kGranule);
  const std::uint32_t taken = bottom_.extent() + std::max(top_.extent(), reserve);
  const std::uint32_t room = memory_bytes_ - std::min(taken, memory_bytes_);
  const auto offset = (global ? bottom_ : top_).take(guarded ? guarded_size(size) : rounded, room);
  if (!offset) return std::nullopt;
  const std::uint32_t address =
      global ? spec::kGlobalStart + *offset : memory_end() - *offset - rounded;
  if (guarded) blocks_[address] = {address, static_cast<std::uint32_t>(size), false};
  return Allocation(*this, address, rounded);
}

Allocation Allocator::allocate(Region region, std::uint64_t size, std::uint32_t reserve) {
  const std::lock_guard lock(mutex_);
  if (auto allocation = take(region, size, reserve)) return std::move(*allocation);
  reclaim_released_blocks();
  if (auto allocation = take(region, size, reserve)) return std::move(*allocation);
  throw OutOfDeviceMemory(
      fmt::format("no room for {} more bytes in a device memory.size of {}", size, memory_bytes_));
}

void Allocator::reclaim_released_blocks() {
  for (const auto& [address, block] : blocks_) {
    if (block.released) bottom_.give_back(address - spec::kGlobalStart, guarded_size(block.size));
  }
  std::erase_if(blocks_, [](const auto& entry) { return entry.second.released; });
}

std::optional<Block> Allocator::block_below(std::uint32_t address) const {
  const std::lock_guard lock(mutex_);
  const auto above = blocks_.upper_bound(address);
  return above == blocks_.begin() ? std::nullopt : std::optional(std::prev(above)->second);
}

std::uint32_t Allocator::global_end() const {
  const std::lock_guard lock(mutex_);
  return spec::kGlobalStart + bottom_.extent();
}

void Allocator::free(std::uint32_t address, std::uint32_t size) {
  const std::lock_guard lock(mutex_);
  if (const auto block = blocks_.find(address); block != blocks_.end()) {
    block->second.released = true;
  } else if (address - spec::kGlobalStart < bottom_.extent()) {
    bottom_.give_back(address - spec::kGlobalStart, size);
  } else {
    top_.give_back(memory_end() - address - size, size);
  }
}

std::uint32_t Allocator::memory_end() const { return spec::kGlobalStart + memory_bytes_; }

}  // namespace gyre::driver
