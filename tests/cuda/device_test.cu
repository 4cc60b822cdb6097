// What kernels can do. Expected values come from the host, or from CUDA's definitions.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "expect.h"

struct Link {
  char tag;
  int* target;
  Link* next;
  short tail;
};

__device__ int numbers[3] = {10, 20, 30};
__device__ Link chain[2] = {{'a', &numbers[2], &chain[1], 1}, {'b', numbers, nullptr, 2}};

TEST(structures_with_pointers_have_the_hosts_layout) {
  Link* links = managed<Link>(3);
  int* values = managed<int>(4);
  auto* facts = managed<uintptr_t>(4);
  links[0] = {'x', values + 1, links + 2, -7};
  on_device(1, 1, [=] __device__(int) {
    links[1] = links[0];
    *links[1].next = {'z', links[1].target + 2, nullptr, links[1].tail};
    facts[0] = sizeof(Link);
    facts[1] = uintptr_t(values + 3);
    facts[2] = values - links[2].target;
    facts[3] =
        *chain[0].target + chain[0].next->target[1] + (chain[1].next == nullptr) + chain[1].tail;
  });
  EXPECT(links[1].next == links + 2);
  EXPECT(links[2].tag == 'z' && links[2].target == values + 3 && links[2].next == nullptr &&
         links[2].tail == -7);
  EXPECT(facts[0] == sizeof(Link) && facts[1] == uintptr_t(values + 3) &&
         facts[2] == uintptr_t(-3));
  EXPECT(facts[3] == 30 + 20 + 1 + 2);
}

__global__ void mixed(bool flag, char letter, double real, short small, long big, float4 vector,
                      double* sum) {
  *sum = flag + letter + real + small + big + vector.w;
}

__global__ void place(uint3* places) {
  const dim3 grid = gridDim, block = blockDim;
  const unsigned x = threadIdx.x + blockDim.x * blockIdx.x,
                 y = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  // The last is no global id, though it looks like one.
  places[(z * grid.y * block.y + y) * grid.x * block.x + x] = {
      x, y, blockIdx.x * blockDim.y + threadIdx.x};
}

TEST(arguments_and_coordinates_arrive) {
  double* sum = managed<double>();
  mixed<<<1, 1>>>(true, -2, 0.5, -300, 1L << 40, {0, 0, 0, 8}, sum);
  uint3* places = managed<uint3>(8 * 9 * 4);
  place<<<dim3(2, 3, 2), dim3(4, 3, 2)>>>(places);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(*sum == 1 - 2 + 0.5 - 300 + (1L << 40) + 8);
  for (unsigned i = 0; i < 8 * 9 * 4; ++i) {
    EXPECT(places[i].x == i % 8 && places[i].y == i / 8 % 9 &&
           places[i].z == i % 8 / 4 * 3 + i % 4);
  }
}

TEST(dynamic_shared_arrays_are_one_and_follow_the_static) {
  int* out = managed<int>(64);
  on_device(
      1, 64,
      [=] __device__(int i) {
        __shared__ char fixed[67];
        extern __shared__ int words[];
        extern __shared__ unsigned char bytes[];
        fixed[i] = i;
        words[i] = 100 + i;
        const int odd = __syncthreads_count(i % 2);
        out[i] = fixed[63 - i] + bytes[4 * (63 - i)] + 1000 * odd + __syncthreads_and(i != 5);
      },
      64 * sizeof(int));
  for (int i = 0; i < 64; ++i) EXPECT(out[i] == 2 * (63 - i) + 100 + 32000);
}

TEST(shuffles_and_votes_follow_their_masks_and_widths) {
  struct Seen {
    int index, up, down, across, half;
    double wide;
    unsigned ballot, same, sum;
  }* seen = managed<Seen>(32);
  on_device(1, 32, [=] __device__(int i) {
    const unsigned half = i < 16 ? 0xffff : 0xffff0000;
    seen[i] = {__shfl_sync(~0U, i, 11, 8),          __shfl_up_sync(~0U, i, 3, 16),
               __shfl_down_sync(~0U, i, 5),         __shfl_xor_sync(~0U, i, 8, 8),
               __shfl_sync(half, i, 2, 16),         __shfl_xor_sync(~0U, i + 0.1, 1),
               __ballot_sync(half, i % 2),          __match_any_sync(~0U, i / 4),
               __reduce_add_sync(half, unsigned(i))};
  });
  for (int i = 0; i < 32; ++i) {
    EXPECT(seen[i].index == i / 8 * 8 + 3 && seen[i].up == (i % 16 < 3 ? i : i - 3));
    EXPECT(seen[i].down == (i < 27 ? i + 5 : i) && seen[i].across == (i & ~8));
    EXPECT(seen[i].half == i / 16 * 16 + 2 && seen[i].wide == (i ^ 1) + 0.1);
    EXPECT(seen[i].ballot == 0xaaaaU << i / 16 * 16 && seen[i].same == 15U << i / 4 * 4);
    EXPECT(seen[i].sum == (i < 16 ? 120 : 376));
  }
}

TEST(lanes_meet_from_different_branches) {
  int* out = managed<int>(32);
  on_device(1, 32, [=] __device__(int i) {
    __shared__ int box[32];
    if (i % 2 == 0) {
      box[i] = __shfl_xor_sync(~0U, 100 + i, 1);
      __syncwarp();
      out[i] = box[i + 1];
    } else {
      box[i] = 2 * __shfl_xor_sync(~0U, 200 + i, 1);
      __syncwarp();
      out[i] = -box[i - 1];
    }
  });
  for (int i = 0; i < 32; ++i) EXPECT(out[i] == (i % 2 == 0 ? 2 * (100 + i) : -(200 + i)));
}

TEST(atomics_lose_nothing_and_a_lock_excludes) {
  struct Totals {
    float real;
    double wide;
    unsigned long long big;
    int least, lock, guarded;
    unsigned wrapped;
  }* all = managed<Totals>();
  on_device(2, 40, [=] __device__(int i) {
    atomicAdd(&all->real, 0.5f);
    atomicAdd(&all->wide, 0.25);
    atomicAdd(&all->big, 1ULL << 31);
    atomicMin(&all->least, -i);
    atomicInc(&all->wrapped, 6);
    while (atomicCAS(&all->lock, 0, 1) != 0) {
    }
    __threadfence();
    all->guarded += i;
    __threadfence();
    atomicExch(&all->lock, 0);
  });
  EXPECT(all->real == 40 && all->wide == 20 && all->big == 80ULL << 31 && all->least == -79);
  EXPECT(all->wrapped == 80 % 7 && all->guarded == 79 * 80 / 2);
}

// The same name and parameters as an OpenCL built-in, which others call.
__host__ __device__ float mad(float, float, float) { return -1; }

template <class T>
__host__ __device__ void evaluate(T x, T* out) {
  int exponent;
  T whole;
  const T all[] = {std::sin(x),
                   cos(x),
                   std::tan(x),
                   exp(x),
                   std::log(x),
                   log10(x),
                   std::pow(x, T(1.5)),
                   T(pow(x, 3)),
                   sqrt(x),
                   T(rsqrt(x)),
                   std::atan2(x, T(2)),
                   tanh(x),
                   erf(x),
                   std::fmod(x, T(0.3)),
                   floor(x),
                   cbrt(x),
                   std::frexp(x, &exponent),
                   T(exponent),
                   std::modf(x, &whole),
                   whole,
                   T(std::lround(x)),
                   std::ldexp(x, 3),
                   std::abs(-x),
                   min(x, T(1)),
                   std::max(x, T(1)),
                   T(std::isnan(x)),
                   T(mad(x, x, x))};
  memcpy(out, all, sizeof all);
}

template <class T>
void check_mathematics(T tolerance) {
  T* out = managed<T>(2 * 32);
  on_device(1, 2, [=] __device__(int i) { evaluate(T(0.7) + 2 * i, out + 32 * i); });
  T expected[2 * 32] = {};
  for (int i = 0; i < 2; ++i) evaluate(T(0.7) + 2 * i, expected + 32 * i);
  for (int i = 0; i < 2 * 32; ++i)
    EXPECT(std::abs(out[i] - expected[i]) <= tolerance * std::abs(expected[i]));
}

TEST(mathematics_agrees_with_the_hosts) {
  check_mathematics(2e-6f);
  check_mathematics(1e-14);
}

TEST(intrinsics_meet_their_definitions) {
  const long long expected[] = {8,  32, 5,       0x0f000000, 0x77114400, -1,        3,
                                -6, 2,  INT_MAX, 0,          0x3f800000, 0x23456789};
  long long* out = managed<long long>(std::size(expected));
  on_device(1, 1, [=] __device__(int zero) {
    const long long all[] = {__popc(0xff + zero),
                             __clz(zero),
                             __ffs(0x30 + zero),
                             __brev(0xf0 + zero),
                             __byte_perm(0x33221100 + zero, 0x77665544, 0x7140),
                             __mulhi(zero - 1, 5),
                             (long long)__umul64hi(3ULL << 32, (1ULL << 32) + zero),
                             __mul24(0x7ffffffe + zero, 3),
                             __float2int_rn(2.5f + zero),
                             __float2int_rz(1e20f + zero),
                             __float2uint_rd(zero - 1.f),
                             __float_as_int(__saturatef(7 + zero)),
                             __funnelshift_l(0x90000000, 0x12345678 + zero, 4)};
    memcpy(out, all, sizeof all);
  });
  for (size_t i = 0; i < std::size(expected); ++i) EXPECT(out[i] == expected[i]);
}

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

TEST(calls_may_recurse_and_go_through_pointers) {
  int* out = managed<int>(8);
  on_device(1, 8, [=] __device__(int i) {
    const Shape round;
    const Square square;
    const Shape* volatile shape = i % 2 ? &square : &round;
    int (*volatile function)(int) = fibonacci;
    out[i] = 100 * shape->corners() + function(i);
  });
  for (int i = 0; i < 8; ++i) EXPECT(out[i] == i % 2 * 400 + fibonacci(i));
}

TEST(textures_wrap_convert_and_fetch) {
  uchar2* texels = managed<uchar2>(40000);
  for (int i = 0; i < 40000; ++i) texels[i] = make_uchar2(i % 251, i / 251);
  cudaResourceDesc resource = {cudaResourceTypePitch2D};
  resource.res.pitch2D = {texels, cudaCreateChannelDesc<uchar2>(), 4, 2, 16};
  const cudaTextureDesc sampling = {{cudaAddressModeWrap, cudaAddressModeBorder},
                                    cudaFilterModePoint,
                                    cudaReadModeNormalizedFloat,
                                    1};
  const cudaTextureDesc plain = {};
  cudaTextureObject_t rows, line;
  EXPECT(cudaCreateTextureObject(&rows, &resource, &sampling, nullptr) == cudaSuccess);
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {texels, cudaCreateChannelDesc<uchar2>(), 40000 * sizeof(uchar2)};
  EXPECT(cudaCreateTextureObject(&line, &resource, &plain, nullptr) == cudaSuccess);
  float* out = managed<float>(4);
  on_device(1, 1, [=] __device__(int) {
    out[0] = tex2D<float2>(rows, 1.3f, 0.75f).x;
    out[1] = tex2D<float2>(rows, 0.3f, 1.5f).x;
    out[2] = tex1Dfetch<uchar2>(line, 39999).y;
    out[3] = tex1Dfetch<uchar2>(line, 40000).y;
  });
  EXPECT(std::abs(out[0] - 9 / 255.f) < 1e-6 && out[1] == 0 && out[2] == 39999 / 251 &&
         out[3] == 0);
}
