// Copies between any two kinds of memory.
#pragma once

#include "driver/cuda/runtime.h"

namespace gyre::cuda {

struct Rows {
  const void* start;
  std::size_t pitch;
};

// `width` is in bytes. Throws unless both sides hold the rectangle and are what `kind` says.
void copy_rows(Runtime& runtime, Rows to, Rows from, std::size_t width, std::size_t height,
               cudaMemcpyKind kind);

}  // namespace gyre::cuda
