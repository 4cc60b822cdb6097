// Simulated device memory, which costs the host only the pages that are touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace gyre::sim {

// Bytes that read as zero until they are written, or else those of an open file.
class LazyBytes {
 public:
  LazyBytes() = default;
  explicit LazyBytes(std::size_t size, int file = -1);

  [[nodiscard]] std::byte* data() const { return pages_.get(); }
  [[nodiscard]] std::size_t size() const { return pages_ ? pages_.get_deleter().size : 0; }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(std::byte* pages) const;
  };
  std::unique_ptr<std::byte, Unmap> pages_;
};

// `size` bytes from spec::kGlobalStart on. An access outside them throws std::out_of_range.
// Threads may access different bytes at the same time.
class Memory {
 public:
  explicit Memory(std::uint32_t size, int file = -1) : bytes_(size, file) {}

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()); }
  [[nodiscard]] bool contains(std::uint32_t address, std::size_t size) const;
  [[nodiscard]] std::span<std::byte> bytes(std::uint32_t address, std::size_t size);
  [[nodiscard]] std::span<const std::byte> bytes(std::uint32_t address, std::size_t size) const;

  void read(std::uint32_t address, std::span<std::byte> into) const;
  void write(std::uint32_t address, std::span<const std::byte> from);

 private:
  [[nodiscard]] std::byte* find(std::uint32_t address, std::size_t size) const;

  LazyBytes bytes_;
};

// The memory that back ends share, if there is one yet, or else a new one.
inline std::shared_ptr<Memory> shared_or_new(std::shared_ptr<Memory> shared, std::uint32_t size) {
  return shared ? std::move(shared) : std::make_shared<Memory>(size);
}

}  // namespace gyre::sim
