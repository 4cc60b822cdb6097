// The kernels of twins.cu, in OpenCL C.

kernel void scale(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  if (i < n * n) out[i] = 2 * in[i] + 1;
}

kernel void naive(global const float* in, global float* out, int n) {
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[y * n + k] * in[k * n + x];
  out[y * n + x] = sum;
}

kernel void tiled(global const float* in, global float* out, int n) {
  local float a[16][16], b[16][16];
  const int u = get_local_id(0), v = get_local_id(1), x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a[v][u] = in[y * n + start + u];
    b[v][u] = in[(start + v) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += a[v][k] * b[k][u];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * n + x] = sum;
}

kernel void reduce(global const float* in, global float* out, int n) {
  local float sums[256];
  const int t = get_local_id(0);
  sums[t] = in[get_global_id(0)];
  for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < stride) sums[t] += sums[t + stride];
  }
  if (t == 0) out[get_group_id(0)] = sums[0];
}

kernel void butterfly(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  float sum = in[i];
  for (int mask = 16; mask > 0; mask /= 2) sum += sub_group_shuffle_xor(sum, mask);
  out[i] = sum;
}

kernel void waves(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  out[i] = exp(-in[i]) * sin(in[i]) + sqrt(in[i]);
}
