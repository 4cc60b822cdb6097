// All of CUDA that Gyre has. `gyre cc` includes this before a .cu or .hip file.
#pragma once

#include "cuda_runtime_api.h"

#ifdef __CUDA__
// First, so that the C++ library takes the device's overloads into `std`.
#include "gyre_cuda/c_library.h"
// The rest, in any order.
#include "gyre_cuda/atomics.h"
#include "gyre_cuda/intrinsics.h"
#include "gyre_cuda/threads.h"
#include "gyre_cuda/warps.h"
#endif
#include "gyre_cuda/absent.h"
#include "gyre_cuda/textures.h"
#include "gyre_cuda/typed.h"
