// Lanes part ways, meet at barriers and queue for a lock, in code whose compiler knows of no warps.
#include <gyre/kernel.h>

static GYRE_LOCAL unsigned lengths[64];

static unsigned collatz_length(unsigned n) {
  unsigned length = 0;
  for (; n != 1; ++length) n = n % 2 ? 3 * n + 1 : n / 2;
  return length;
}

// `shared` is a lock and the total that it guards.
void cooperate(unsigned* neighbours, unsigned* shared) {
  const unsigned own = gyre_local_id(0);
  const unsigned length = collatz_length(gyre_global_id(0) + 1);
  if (own % 3 == 0) {
    lengths[own] = length;
    gyre_barrier();
  } else {
    lengths[own] = 1000 + length;
    gyre_barrier();
  }
  neighbours[gyre_global_id(0)] = lengths[(own + 1) % gyre_local_size(0)];

  while (__atomic_exchange_n(&shared[0], 1, __ATOMIC_ACQUIRE) != 0) {
  }
  shared[1] += length;
  __atomic_store_n(&shared[0], 0, __ATOMIC_RELEASE);
}
GYRE_KERNEL(cooperate, pp);
