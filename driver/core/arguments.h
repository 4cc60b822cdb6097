// Builds what a kernel finds in its argument window, and lays out its local memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/client/binary.h"
#include "driver/core/range.h"
#include "spec/spec.h"

namespace gyre::driver {

// What a pointer argument may reach.
struct Bounds {
  const compiler::Argument* argument;
  std::uint32_t address;
  std::uint32_t size;
  bool readable = true;
  bool writable = true;
};

class Arguments {
 public:
  explicit Arguments(const compiler::Kernel& kernel) : local_bytes_(kernel.local_size) {}

  void set_value(const compiler::Argument& argument, std::span<const std::byte> value);
  void set_pointer(const compiler::Argument& argument, std::uint32_t address);
  void set_buffer(const Bounds& buffer);
  // Places an array after the local memory that is taken so far.
  void set_local(const compiler::Argument& argument, std::uint64_t size);
  // Gives the image the next place in the launch's table.
  void set_image(const compiler::Argument& argument, const spec::TextureDescriptor& image);
  // For kernels that get their handles by other ways.
  void set_images(std::vector<spec::TextureDescriptor> table) { images_ = std::move(table); }

  void set_range(const Range& range);
  void set_printf_buffer(std::uint32_t address);
  void set_texture_table(std::uint32_t address);

  [[nodiscard]] std::span<const std::byte> window() const { return window_; }
  [[nodiscard]] std::uint64_t local_bytes() const { return local_bytes_; }
  [[nodiscard]] std::span<const spec::TextureDescriptor> images() const { return images_; }
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }

 private:
  void set_info(std::uint32_t address, std::span<const std::uint32_t> words);

  std::array<std::byte, spec::kArgumentsSize> window_{};
  std::uint64_t local_bytes_;
  std::vector<spec::TextureDescriptor> images_;
  std::vector<Bounds> bounds_;
};

}  // namespace gyre::driver
