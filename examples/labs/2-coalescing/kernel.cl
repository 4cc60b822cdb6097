// The first 64 work-items add up the input, a share each.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  int i = get_global_id(0), share = n / 64;
  if (i >= 64) return;
  int sum = 0;
  for (int step = 0; step < share; ++step) sum += in[i * share + step];
  atomic_add(out, sum);
}
