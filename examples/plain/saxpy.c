// A kernel in plain C. `gyre cc saxpy.c -o saxpy.elf` builds it with GCC.
#include <gyre/kernel.h>

void saxpy(float a, const float* x, float* y) {
  const unsigned i = gyre_global_id(0);
  y[i] += a * x[i];
}
GYRE_KERNEL(saxpy, fpp);
