#include "driver/core/arguments.h"

#include <algorithm>

#include "driver/core/rounding.h"

namespace gyre::driver {

void Arguments::set_value(const compiler::Argument& argument, std::span<const std::byte> value) {
  std::ranges::copy(value, window_.begin() + argument.offset);
}

void Arguments::set_pointer(const compiler::Argument& argument, std::uint32_t address) {
  set_value(argument, std::as_bytes(std::span(&address, 1)));
}

void Arguments::set_buffer(const Bounds& buffer) {
  set_pointer(*buffer.argument, buffer.address);
  bounds_.push_back(buffer);
}

void Arguments::set_local(const compiler::Argument& argument, std::uint64_t size) {
  // Kernels cast arrays of bytes to wider types, and the hardware accesses a word at most.
  const std::uint64_t start = round_up(local_bytes_, std::max(argument.pointee_alignment, 4U));
  set_buffer({&argument, static_cast<std::uint32_t>(spec::kLocalStart + start),
              static_cast<std::uint32_t>(size)});
  local_bytes_ = start + std::min<std::uint64_t>(size, UINT32_MAX);  // So that no sum wraps.
}

void Arguments::set_image(const compiler::Argument& argument,
                          const spec::TextureDescriptor& image) {
  spec::TextureHandle handle{};
  handle.index = images_.size();
  set_value(argument, std::as_bytes(std::span(&handle, 1)));
  images_.push_back(image);
}

void Arguments::set_range(const Range& range) {
  set_info(spec::kInfoWorkDim, {&range.dimensions, 1});
  set_info(spec::kInfoGlobalSize, range.size);
  set_info(spec::kInfoGlobalOffset, range.offset);
  set_info(spec::kInfoGroupCount, range.group_count());
  set_info(spec::kInfoEnqueuedLocalSize, range.group);
}

void Arguments::set_printf_buffer(std::uint32_t address) {
  set_info(spec::kInfoPrintfBuffer, {&address, 1});
}

void Arguments::set_texture_table(std::uint32_t address) {
  set_info(spec::kInfoTextureTable, {&address, 1});
}

void Arguments::set_info(std::uint32_t address, std::span<const std::uint32_t> words) {
  std::ranges::copy(std::as_bytes(words), window_.begin() + (address - spec::kArgumentsStart));
}

}  // namespace gyre::driver
