// A kernel in C++, with local memory from the host, a shuffle, and doubles from libgcc.
#include <gyre/kernel.h>

template <class T>
struct Ring {
  T* items;
  T& operator[](unsigned index) const { return items[index % gyre_local_size(0)]; }
};

extern "C" void rotate(int* values, float scale, int* scratch, int by) {
  const Ring<int> ring{scratch};
  const unsigned own = gyre_local_id(0);
  ring[own] = gyre_shuffle(values[gyre_global_id(0)], gyre_lane_id() ^ 1) * (scale + 0.5);
  gyre_barrier();
  values[gyre_global_id(0)] = ring[own + by] + gyre_group_count(0) + gyre_global_size(1);
}
GYRE_KERNEL(rotate, pfli);
