// Even words are stirred in one way, and odd ones in another.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  int i = get_global_id(0);
  uint word = in[i];
  if (i % 2 == 0) {
    for (int round = 0; round < n / 32; ++round) word = word * 33 + round;
  } else {
    for (int round = 0; round < n / 32; ++round) word = (word >> 3) ^ (word << 5) ^ round;
  }
  out[i] = word;
}
