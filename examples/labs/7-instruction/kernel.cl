// How far apart two words of four pixels are: what a video encoder asks all the time.
uint distance_of(uint a, uint b) {
  uchar4 apart = abs_diff(as_uchar4(a), as_uchar4(b));
  return apart.x + apart.y + apart.z + apart.w;
}

kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  uint pixels = in[get_global_id(0)] * 0x9e3779b9u, sum = 0;
  for (uint other = 1; other < 0xffff0000u / 16; other *= 3) sum += distance_of(pixels, other * 16);
  out[get_global_id(0)] = sum;
}
