// Parts of CUDA that Gyre lacks, declared so that the error says which and what to use instead.
#pragma once

#include "../cuda_runtime_api.h"

#define GYRE_LACKS(feature) __attribute__((unavailable("Gyre lacks " feature)))

#ifdef __clang__
template <class Texel, int kDimensions = 1, cudaTextureReadMode = cudaReadModeElementType>
struct GYRE_LACKS("texture references: use a texture object") texture {};
using cudaSurfaceObject_t GYRE_LACKS("surfaces") = unsigned long long;
using cudaGraph_t GYRE_LACKS("graphs") = struct CUgraph_st*;
using cudaGraphExec_t GYRE_LACKS("graphs") = struct CUgraphExec_st*;
using CUcontext GYRE_LACKS("the driver API: use the runtime API") = struct CUctx_st*;
enum {
  cudaHostRegisterMapped GYRE_LACKS("the mapping of registered memory: use cudaHostAlloc") = 2
};
cudaError_t cudaLaunchCooperativeKernel(...) GYRE_LACKS("cooperative launches");
cudaError_t cudaMalloc3D(...) GYRE_LACKS("3-D allocations");
cudaError_t cudaMalloc3DArray(...) GYRE_LACKS("3-D and layered textures");
#endif

#ifdef __CUDA__
__device__ long long clock64() GYRE_LACKS("a clock in kernels: use events, or `gyre profile`");
#endif
