// Arrays, which are plain rows of texels, and texture objects.
#include <algorithm>
#include <bit>

#include "driver/core/rounding.h"
#include "driver/cuda/copies.h"
#include "driver/cuda/properties.h"

namespace gyre::cuda {
namespace {

using spec::Addressing;
using spec::TexelKind;

// Indexed by cudaTextureAddressMode.
constexpr std::array kAddressing{Addressing::Repeat, Addressing::Edge, Addressing::Mirror,
                                 Addressing::Border};

unsigned texel_bytes(const cudaChannelFormatDesc& format) {
  const bool alike = format.z == format.w && (format.y == format.x || format.y == 0) &&
                     (format.z == format.y || format.z == 0);
  const bool sized =
      format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat);
  require(alike && sized && format.f < cudaChannelFormatKindNone,
          cudaErrorInvalidChannelDescriptor);
  return (format.x + format.y + format.z + format.w) / 8;
}

struct Texels {
  const void* start;
  cudaChannelFormatDesc format;
  std::size_t width, height, pitch;
  std::size_t count = 0;  // Of linear memory, whose last row is ragged.
};

Texels texels_of(const cudaArray& array) {
  return {array.texels, array.format, array.width, array.height,
          array.width * texel_bytes(array.format)};
}

Texels texels_of(const Runtime& runtime, const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) {
    return texels_of(runtime.context.arrays.at(resource.res.array.array));
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& rows = resource.res.pitch2D;
    return {rows.devPtr, rows.desc, rows.width, rows.height, rows.pitchInBytes};
  }
  require(resource.resType == cudaResourceTypeLinear);
  const auto& line = resource.res.linear;
  const std::size_t texel = texel_bytes(line.desc);
  const std::size_t count = line.sizeInBytes / texel;
  const std::size_t width = std::clamp<std::size_t>(count, 1, gyreLinearTextureWidth);
  return {line.devPtr, line.desc, width, driver::divide_up(count, width), width * texel, count};
}

TexelKind kind_of(const cudaChannelFormatDesc& format, const cudaTextureDesc& sampling) {
  const bool is_signed = format.f == cudaChannelFormatKindSigned;
  if (format.f == cudaChannelFormatKindFloat) return TexelKind::Float;
  if (sampling.readMode == cudaReadModeNormalizedFloat) {
    require(format.x < 32, cudaErrorInvalidNormSetting);
    return is_signed ? TexelKind::Snorm : TexelKind::Unorm;
  }
  require(sampling.filterMode == cudaFilterModePoint, cudaErrorInvalidFilterSetting);
  return is_signed ? TexelKind::Signed : TexelKind::Unsigned;
}

void check_size(const Runtime& runtime, std::size_t width, std::size_t height) {
  const std::size_t most = properties_of(runtime.device).maxTexture1D;
  require(most != 0, cudaErrorNotSupported);
  require(width != 0 && width <= most && height != 0 && height <= most);
}

spec::TextureDescriptor describe(const Runtime& runtime, const Texels& texels,
                                 const cudaTextureDesc& sampling) {
  check_size(runtime, texels.width, texels.height);
  const unsigned texel = texel_bytes(texels.format);
  const auto base = Memory::address_of(texels.start);
  require(base && *base % texel == 0 && texels.pitch % texel == 0 &&
          texels.pitch >= texels.width * texel && texels.pitch <= INT32_MAX);
  std::ignore = runtime.memory.locate(
      texels.start, texels.count != 0 ? texels.count * texel
                                      : texels.pitch * (texels.height - 1) + texels.width * texel);
  spec::TextureDescriptor descriptor{};
  descriptor.base = *base;
  descriptor.pitch = texels.pitch;
  descriptor.last_x = texels.width - 1;
  descriptor.last_y = texels.height - 1;
  descriptor.channel_size = std::countr_zero(texels.format.x / 8U);
  descriptor.channels = std::countr_zero(texel * 8 / texels.format.x);
  descriptor.kind = static_cast<unsigned>(kind_of(texels.format, sampling));
  return descriptor;
}

spec::TextureHandle handle_for(const cudaTextureDesc& sampling) {
  const auto addressing = [&](int axis) {
    require(static_cast<std::size_t>(sampling.addressMode[axis]) < kAddressing.size());
    return static_cast<unsigned>(kAddressing[sampling.addressMode[axis]]);
  };
  spec::TextureHandle handle{};
  handle.normalised = sampling.normalizedCoords != 0;
  handle.linear = sampling.filterMode == cudaFilterModeLinear;
  handle.addressing_x = addressing(0);
  handle.addressing_y = addressing(1);
  return handle;
}

Rows rows_of(const Runtime& runtime, cudaArray_const_t handle, size_t column_bytes, size_t row,
             size_t width, size_t height) {
  const cudaArray& array = runtime.context.arrays.at(handle);
  const std::size_t pitch = texels_of(array).pitch;
  require(width <= pitch && column_bytes <= pitch - width && height <= array.height &&
          row <= array.height - height);
  return {array.texels + row * pitch + column_bytes, pitch};
}

}  // namespace
}  // namespace gyre::cuda

using namespace gyre::cuda;

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned /*flags*/) {
  return call([&](Runtime& runtime) {
    require(array != nullptr && format != nullptr);
    height = std::max<size_t>(height, 1);
    check_size(runtime, width, height);
    void* texels =
        runtime.memory.allocate(width * height * texel_bytes(*format), cudaMemoryTypeDevice);
    *array = runtime.context.arrays.add({*format, width, height, static_cast<std::byte*>(texels)});
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return call([&](Runtime& runtime) {
    if (array == nullptr) return;
    runtime.memory.release(runtime.context.arrays.at(array).texels);
    runtime.context.arrays.remove(array);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t column_bytes, size_t row, const void* from,
                                size_t pitch, size_t width, size_t height, cudaMemcpyKind kind) {
  return call([&](Runtime& runtime) {
    copy_rows(runtime, rows_of(runtime, to, column_bytes, row, width, height), {from, pitch}, width,
              height, kind);
  });
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from,
                                  size_t column_bytes, size_t row, size_t width, size_t height,
                                  cudaMemcpyKind kind) {
  return call([&](Runtime& runtime) {
    copy_rows(runtime, {to, pitch}, rows_of(runtime, from, column_bytes, row, width, height), width,
              height, kind);
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t column_bytes, size_t row, const void* from,
                              size_t size, cudaMemcpyKind kind) {
  return call([&](Runtime& runtime) {
    copy_rows(runtime, {rows_of(runtime, to, column_bytes, row, 0, 1).start, size}, {from, size},
              size, 1, kind);
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return call([&](Runtime& runtime) {
    require(texture != nullptr && resource != nullptr && sampling != nullptr);
    require(view == nullptr, cudaErrorNotSupported);
    const Texels texels = texels_of(runtime, *resource);
    const gyre::spec::TextureDescriptor descriptor = describe(runtime, texels, *sampling);
    // Linear memory is neither filtered nor wrapped.
    gyre::spec::TextureHandle handle =
        handle_for(texels.count != 0 ? cudaTextureDesc{} : *sampling);
    auto& table = runtime.context.textures;
    if (table.empty()) table.emplace_back();  // No object is 0, so the first place stays free.
    const std::size_t index =
        std::find_if(table.begin() + 1, table.end(), [](auto& one) { return one.base == 0; }) -
        table.begin();
    handle.index = index;
    require(handle.index == index, cudaErrorMemoryAllocation);
    table.resize(std::max(table.size(), index + 1));
    table[index] = descriptor;
    *texture = std::uint64_t{texels.count} << 32 | std::bit_cast<std::uint32_t>(handle);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return call([&](Runtime& runtime) {
    if (texture == 0) return;
    auto& table = runtime.context.textures;
    const std::size_t index =
        std::bit_cast<gyre::spec::TextureHandle>(static_cast<std::uint32_t>(texture)).index;
    require(index != 0 && index < table.size() && table[index].base != 0);
    table[index] = {};
  });
}
