// A load, and then much arithmetic. Warps that keep in step all wait for their loads at once.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  uint a = in[get_global_id(0)], b = a + 1, c = a + 2, d = a + 3;
#pragma unroll
  for (int round = 0; round < 4; ++round) {
    a += a << 5, b += b >> 4, c ^= c << 7, d ^= d >> 6;
  }
  out[get_global_id(0)] = a + b + c + d;
}
