// A kernel in assembly: each work-item stores its id.
#include <gyre/kernel.h>

  .text
number:
  csrr t0, GYRE_CSR_GLOBAL_ID_X
  slli t1, t0, 2
  add a0, a0, t1
  sw t0, 0(a0)
  ret
GYRE_KERNEL(number, p)
