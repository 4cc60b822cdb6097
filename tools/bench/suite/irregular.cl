// Work whose addresses or branches depend on the data, and integer work.

// The matrix is in compressed sparse rows.
kernel void spmv(global const int* restrict starts, global const int* restrict columns,
                 global const float* restrict values, global const float* restrict x,
                 global float* restrict y) {
  int row = get_global_id(0);
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

// One level of a breadth-first search. Nodes that have not been reached are at level -1. It reads one
// copy of the levels and writes another, so that no work-items race.
kernel void bfs(int level, global const int* restrict starts, global const int* restrict edges,
                global const int* restrict before, global int* restrict after,
                global int* restrict deepest) {
  int node = get_global_id(0);
  if (before[node] != level) return;
  after[node] = level;
  for (int i = starts[node]; i < starts[node + 1]; ++i) {
    if (before[edges[i]] < 0) {
      after[edges[i]] = level + 1;
      *deepest = level + 1;
    }
  }
}

kernel void histogram(int count, global const uchar* restrict bytes, global uint* restrict bins) {
  local uint own[256];
  for (int bin = get_local_id(0); bin < 256; bin += GROUP) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < count; i += get_global_size(0)) atomic_inc(&own[bytes[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < 256; bin += GROUP) atomic_add(&bins[bin], own[bin]);
}

// Inclusive prefix sums within each group, and each group's total.
kernel void scan_groups(int count, global uint* restrict values, global uint* restrict totals) {
  local uint sums[GROUP];
  int i = get_global_id(0), own = get_local_id(0);
  uint sum = i < count ? values[i] : 0;
  for (int stride = 1; stride < GROUP; stride *= 2) {
    sums[own] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own >= stride) sum += sums[own - stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < count) values[i] = sum;
  if (own == GROUP - 1) totals[get_group_id(0)] = sum;
}

kernel void scan_carry(global uint* restrict values, global const uint* restrict scanned_totals) {
  int i = get_global_id(0);
  if (i >= GROUP) values[i] += scanned_totals[i / GROUP - 1];
}

// One step of a bitonic sort, a pair of keys per work-item.
kernel void sort(int run, int stride, global uint* keys) {
  int pair = get_global_id(0);
  int low = 2 * pair - (pair & (stride - 1)), high = low + stride;
  uint a = keys[low], b = keys[high];
  if ((a > b) == ((low & run) == 0)) {
    keys[low] = b;
    keys[high] = a;
  }
}

// The assignment step of k-means. Points are stored feature by feature.
kernel void kmeans(int features, int clusters, global const float* restrict points,
                   global const float* restrict centres, global int* restrict nearest) {
  int point = get_global_id(0), count = get_global_size(0), best = 0;
  float least = INFINITY;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    float distance = 0;
    for (int i = 0; i < features; ++i) {
      float offset = points[i * count + point] - centres[cluster * features + i];
      distance += offset * offset;
    }
    if (distance < least) {
      least = distance;
      best = cluster;
    }
  }
  nearest[point] = best;
}

// The checksum of zlib and Ethernet, bit by bit, over a message per work-item.
kernel void crc32(int length, global const uchar* restrict messages, global uint* restrict sums) {
  int message = get_global_id(0);
  uint sum = ~0u;
  for (int i = 0; i < length; ++i) {
    sum ^= messages[message * length + i];
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1 ? 0xEDB88320u : 0);
  }
  sums[message] = ~sum;
}
