// The first warp adds up the columns of a matrix that is 8 words wide. Its height is a multiple of 8.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  int column = get_global_id(0);
  if (column >= 8) return;
  for (int row = 0; row < n / 8; ++row) out[column] += in[row * 8 + column];
}
