// Shares out device memory. Buffers grow up from the bottom, and the driver's own data down from
// the top, where no global address of a kernel reaches.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

namespace gyre::driver {

// Offsets from 0 up. Takes the tightest hole, and grows only when there is none.
class Heap {
 public:
  // Grows by at most `room`.
  std::optional<std::uint32_t> take(std::uint32_t size, std::uint32_t room);
  void give_back(std::uint32_t offset, std::uint32_t size);
  [[nodiscard]] std::uint32_t extent() const { return extent_; }

 private:
  using Holes = std::map<std::uint32_t, std::uint32_t>;

  void add_hole(std::uint32_t offset, std::uint32_t size);
  void remove_hole(Holes::iterator hole);

  Holes holes_;                                                // Offset to size.
  std::set<std::pair<std::uint32_t, std::uint32_t>> by_size_;  // Size and offset.
  std::uint32_t extent_ = 0;
};

enum class Region : std::uint8_t { Global, Driver };

class Allocator;

// A buffer as it was asked for.
struct Block {
  std::uint32_t address;
  std::uint32_t size;
  bool released;
};

// A piece of device memory, which is free again when this is destroyed.
class Allocation {
 public:
  Allocation() = default;
  Allocation(Allocation&& other) noexcept { *this = std::move(other); }
  Allocation& operator=(Allocation&& other) noexcept;
  ~Allocation();

  [[nodiscard]] std::uint32_t address() const { return address_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

 private:
  friend class Allocator;
  Allocation(Allocator& owner, std::uint32_t address, std::uint32_t size)
      : owner_(&owner), address_(address), size_(size) {}

  Allocator* owner_ = nullptr;
  std::uint32_t address_ = 0;
  std::uint32_t size_ = 0;
};

// Safe to use from many threads.
class Allocator {
 public:
  explicit Allocator(std::uint32_t memory_bytes) : memory_bytes_(memory_bytes) {}

  // Address and size are multiples of spec::kGranule. Throws OutOfDeviceMemory.
  // It leaves the driver's region room to reach `reserve` bytes.
  Allocation allocate(Region region, std::uint64_t size, std::uint32_t reserve = 0);
  // The end of the highest buffer.
  [[nodiscard]] std::uint32_t global_end() const;

  // From now on, buffers lie apart, and addresses are used again only when memory runs out.
  void guard_buffers() { guards_ = true; }
  // The last such buffer that starts at or below the address.
  [[nodiscard]] std::optional<Block> block_below(std::uint32_t address) const;

 private:
  friend class Allocation;
  std::optional<Allocation> take(Region region, std::uint64_t size, std::uint32_t reserve);
  void reclaim_released_blocks();
  void free(std::uint32_t address, std::uint32_t size);
  [[nodiscard]] std::uint32_t memory_end() const;

  const std::uint32_t memory_bytes_;
  mutable std::mutex mutex_;
  Heap bottom_;
  Heap top_;  // Its offsets count down from the end of memory.
  bool guards_ = false;
  std::map<std::uint32_t, Block> blocks_;
};

}  // namespace gyre::driver
