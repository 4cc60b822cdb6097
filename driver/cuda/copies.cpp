#include "driver/cuda/copies.h"

#include <cstring>

namespace gyre::cuda {
namespace {

// One side of a copy or fill, checked.
class Side {
 public:
  Side(const Memory& memory, Rows rows, std::size_t width, std::size_t height, bool must_be_device)
      : rows_(rows) {
    require(width <= rows.pitch, cudaErrorInvalidPitchValue);
    std::size_t size = 0;
    require(!__builtin_mul_overflow(rows.pitch, height - 1, &size) &&
            !__builtin_add_overflow(size, width, &size));
    require(!must_be_device || Memory::address_of(rows.start));
    address_ = memory.locate(rows.start, size);
  }

  [[nodiscard]] bool on_device() const { return address_.has_value(); }
  [[nodiscard]] std::uint32_t address(std::size_t row) const {
    return *address_ + row * rows_.pitch;
  }
  [[nodiscard]] std::byte* pointer(std::size_t row) const {
    return static_cast<std::byte*>(const_cast<void*>(rows_.start)) + row * rows_.pitch;
  }

 private:
  Rows rows_;
  std::optional<std::uint32_t> address_;
};

}  // namespace

void copy_rows(Runtime& runtime, Rows to, Rows from, std::size_t width, std::size_t height,
               cudaMemcpyKind kind) {
  require(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  if (width == 0 || height == 0) return;
  const bool within = kind == cudaMemcpyDeviceToDevice;
  const Side target(runtime.memory, to, width, height, within || kind == cudaMemcpyHostToDevice);
  const Side source(runtime.memory, from, width, height, within || kind == cudaMemcpyDeviceToHost);
  for (std::size_t row = 0; row < height; ++row) {
    if (target.on_device() && source.on_device()) {
      runtime.device.copy(target.address(row), source.address(row), width);
    } else if (target.on_device()) {
      runtime.device.write(target.address(row), {source.pointer(row), width});
    } else if (source.on_device()) {
      runtime.device.read(source.address(row), {target.pointer(row), width});
    } else {
      std::memmove(target.pointer(row), source.pointer(row), width);
    }
  }
}

}  // namespace gyre::cuda

using namespace gyre::cuda;

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    copy_rows(runtime, {to, to_pitch}, {from, from_pitch}, width, height, kind);
  });
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    if (width == 0 || height == 0) return;
    const Side target(runtime.memory, {to, pitch}, width, height, true);
    for (std::size_t row = 0; row < height; ++row) {
      if (target.on_device()) {
        runtime.device.fill(target.address(row), width, std::array{static_cast<std::byte>(value)});
      } else {
        std::memset(target.pointer(row), value, width);
      }
    }
  });
}
