// The entry points for `__device__` and `__constant__` variables.
#include "driver/cuda/copies.h"
#include "driver/cuda/programs.h"

using namespace gyre::cuda;

namespace {

// `usual` is the direction whose other end is the host.
Rows part_of(Runtime& runtime, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
             cudaMemcpyKind usual) {
  const std::span<std::byte> variable = find_variable(runtime, symbol);
  require(offset <= variable.size() && size <= variable.size() - offset);
  require(kind == usual || kind >= cudaMemcpyDeviceToDevice, cudaErrorInvalidMemcpyDirection);
  return {variable.data() + offset, size};
}

}  // namespace

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    copy_rows(runtime, part_of(runtime, symbol, size, offset, kind, cudaMemcpyHostToDevice),
              {from, size}, size, 1, kind);
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    copy_rows(runtime, {to, size},
              part_of(runtime, symbol, size, offset, kind, cudaMemcpyDeviceToHost), size, 1, kind);
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return call([&](Runtime& runtime) {
    out(pointer) = find_variable(runtime, symbol, Reach::Kernels).data();
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return call([&](Runtime& runtime) { out(size) = find_variable(runtime, symbol).size(); });
}
