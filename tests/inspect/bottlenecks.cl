// Each kernel has one bottleneck, on the line that is marked.
#define KERNEL(name) kernel void name(global int* out, global int* in, local int* scratch, int n)
#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)

KERNEL(latency) {
  int at = 0;
  for (int step = 0; step < 8; ++step) {
    at = (in[at] + 80 + get_group_id(0) * 16) & (n - 1);  // <- memory latency
  }
  out[ID] = at;
}

KERNEL(bandwidth) {
  int id = ID;
  int word = in[id];  // <- memory bandwidth
  if (word < 0) out[id] = word;
}

KERNEL(conflicts) {
  local int table[2048];
  int sum = 0;
  for (int step = 0; step < 64; ++step) {
    sum += ((volatile local int*)table)[LOCAL_ID * 16 + step];  // <- bank conflicts
  }
  if (sum == n) out[ID] = 0;
}

KERNEL(divergence) {
  uint word = ID;
  if (word % 16 == 0) {  // <- divergence
    _Pragma("unroll") for (int step = 0; step < 64; ++step) word = (word ^ word >> 3) + step;
  }
  out[ID] = word;
}

KERNEL(barriers) {
  uint word = ID;
  for (int round = 0; round < 4; ++round) {
    if (LOCAL_ID / 16 == round) {
      for (int step = 0; step < n; ++step) word = word * word + 7;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // <- barriers
  }
  out[ID] = word;
}

KERNEL(uncoalesced) {
  int sum = 0;
  for (int step = 0; step < 16; ++step) {
    sum += in[(ID * 64 + step) & (n - 1)];  // <- uncoalesced access
  }
  out[ID] = sum;
}

KERNEL(grow) { out[ID] = out[ID] * 3 + in[n - 1 - ID]; }
KERNEL(feed_back) { in[ID] ^= out[n - 1 - ID]; }
