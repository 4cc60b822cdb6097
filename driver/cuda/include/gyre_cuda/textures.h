// The formats of texels, and sampling in kernels.
#pragma once

#include "../cuda_runtime_api.h"

// A texel is one channel, or a vector of them.
template <class Texel, class = void>
struct gyre_texel {
  using Channel = Texel;
};
template <class Texel>
struct gyre_texel<Texel, decltype(void(Texel::x))> {
  using Channel = decltype(Texel::x);
};

template <class Texel>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Channel = typename gyre_texel<Texel>::Channel;
  const int bits = 8 * sizeof(Channel), count = sizeof(Texel) / sizeof(Channel);
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
          Channel(1) / 2 != 0 ? cudaChannelFormatKindFloat
          : Channel(-1) < 1   ? cudaChannelFormatKindSigned
                              : cudaChannelFormatKindUnsigned};
}

#ifdef __CUDA__
using gyre_colour = float __attribute__((ext_vector_type(4)));
extern "C" __device__ gyre_colour __machine_op_gy_tex(unsigned handle, float x, float y);

template <class Texel>
GYRE_DEVICE Texel tex2D(cudaTextureObject_t object, float x, float y) {
  using Channel = typename gyre_texel<Texel>::Channel;
  const gyre_colour colour = __machine_op_gy_tex(object, x, y);
  Channel channels[sizeof(Texel) / sizeof(Channel)];
  for (unsigned i = 0; i < sizeof(Texel) / sizeof(Channel); ++i) {
    const float channel = colour[i];
    // Integers arrive as bits.
    channels[i] =
        __is_same(Channel, float) ? Channel(channel) : Channel(__builtin_bit_cast(int, channel));
  }
  return __builtin_bit_cast(Texel, channels);
}

// Half a texel down is the middle of an only row, whether or not coordinates are normalised.
template <class Texel>
GYRE_DEVICE Texel tex1D(cudaTextureObject_t object, float x) {
  return tex2D<Texel>(object, x, 0.5f);
}

template <class Texel>
GYRE_DEVICE Texel tex1Dfetch(cudaTextureObject_t object, int index) {
  if (unsigned(index) >= unsigned(object >> 32)) return Texel();
  return tex2D<Texel>(object, index % gyreLinearTextureWidth, index / gyreLinearTextureWidth);
}
#endif
