// Device memory as the host sees it: a window of 4 GiB, whose offsets are the device's addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "driver/core/device.h"
#include "driver/cuda/include/driver_types.h"

namespace gyre::cuda {

struct Buffer {
  std::uint32_t address;
  std::size_t size;
  cudaMemoryType type;
  driver::Allocation allocation{};  // None for a program's variable.

  [[nodiscard]] bool host_sees() const { return type != cudaMemoryTypeDevice; }
};

class Memory {
 public:
  explicit Memory(driver::Device& device);

  static std::byte* pointer_to(std::uint32_t address);
  // Nothing for a pointer outside the window.
  static std::optional<std::uint32_t> address_of(const void* pointer);

  // Null if `size` is 0.
  void* allocate(std::size_t size, cudaMemoryType type);
  void add_variable(std::uint32_t address, std::size_t size);
  void release(const void* pointer) { buffers_.erase(*address_of(pointer)); }
  void clear() { buffers_.clear(); }

  // The buffer that the pointer is in, or null.
  [[nodiscard]] const Buffer* find(const void* pointer) const;
  // The device's address for these bytes, or nothing if the host can touch them itself. Throws
  // unless they lie in one buffer or outside the window.
  [[nodiscard]] std::optional<std::uint32_t> locate(const void* pointer, std::size_t size) const;
  [[nodiscard]] std::size_t used() const;

  // Where the device has memory of its own, these keep what the host sees the same as that.
  void before_launch();
  void after_launch();

 private:
  driver::Device& device_;
  bool shares_pages_;
  std::map<std::uint32_t, Buffer> buffers_;
};

}  // namespace gyre::cuda
