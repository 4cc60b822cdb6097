// Each work-group transposes a tile of 8 x 8 words.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  local int tile[8][8];
  int x = get_local_id(0) % 8, y = get_local_id(0) / 8;
  tile[y][x] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[x][y];
}
