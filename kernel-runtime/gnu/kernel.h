// Kernels in C, C++ or assembly, for the stock RISC-V GNU toolchain. With ROOT for Gyre's folder:
//   riscv64-unknown-elf-gcc -march=rv32imaf -mabi=ilp32f -ffreestanding -nostdlib -I ROOT/include
//       -T ROOT/include/gyre/kernel.ld kernels.c -lgcc -o kernels.elf
#pragma once

// Bytes for each thread. Using more is a fault.
#ifndef GYRE_STACK_SIZE
#define GYRE_STACK_SIZE 2048
#endif

// GYRE_KERNEL(name, letters) makes a kernel of a function with C linkage. Each letter stands for a
// parameter: i for an integer of 32 bits, f for a float, p for a buffer and l for local memory.
#ifdef __ASSEMBLER__
// clang-format off
.include "gyre/kernel.inc"
#define GYRE_KERNEL(name, letters) gyre_kernel name, letters, GYRE_STACK_SIZE
// clang-format on
#else
__asm__(".include \"gyre/kernel.inc\"");
#define GYRE_QUOTE(text) #text
#define GYRE_EXPAND(macro) GYRE_QUOTE(macro)
#define GYRE_KERNEL(name, letters) \
  __asm__("gyre_kernel " #name ", " #letters ", " GYRE_EXPAND(GYRE_STACK_SIZE))

// Marks a variable that a work-group shares. It has no initial value.
#define GYRE_LOCAL __attribute__((section(".gyre.local")))

// `axis` is 0, 1 or 2.
#define GYRE_PER_AXIS(name, x, y, z)             \
  static inline unsigned gyre_##name(int axis) { \
    unsigned value;                              \
    if (axis == 0) {                             \
      __asm__(x : "=r"(value));                  \
    } else if (axis == 1) {                      \
      __asm__(y : "=r"(value));                  \
    } else {                                     \
      __asm__(z : "=r"(value));                  \
    }                                            \
    return value;                                \
  }
#define GYRE_FROM_CSRS(name, csr) \
  GYRE_PER_AXIS(name, "csrr %0, " #csr "_X", "csrr %0, " #csr "_Y", "csrr %0, " #csr "_Z")
#define GYRE_FROM_INFO(name, info)                                          \
  GYRE_PER_AXIS(name, "lw %0, " #info "(zero)", "lw %0, " #info "+4(zero)", \
                "lw %0, " #info "+8(zero)")
GYRE_FROM_CSRS(global_id, GYRE_CSR_GLOBAL_ID)
GYRE_FROM_CSRS(local_id, GYRE_CSR_LOCAL_ID)
GYRE_FROM_CSRS(group_id, GYRE_CSR_GROUP_ID)
GYRE_FROM_CSRS(local_size, GYRE_CSR_LOCAL_SIZE)
GYRE_FROM_INFO(global_size, GYRE_INFO_GLOBAL_SIZE)
GYRE_FROM_INFO(group_count, GYRE_INFO_GROUP_COUNT)

static inline unsigned gyre_lane_id(void) {
  unsigned lane;
  __asm__("csrr %0, GYRE_CSR_LANE_ID" : "=r"(lane));
  return lane;
}

static inline unsigned gyre_lanes(void) {
  unsigned lanes;
  __asm__("csrr %0, GYRE_CSR_LANES" : "=r"(lanes));
  return lanes;
}

// Waits for every thread of the work-group that has not ended.
static inline void gyre_barrier(void) { __asm__ volatile("gy.barrier" ::: "memory"); }

// These wait for the warp's live lanes. Lanes meet at one instruction, so GCC must not copy it.
__attribute__((noipa, unused)) static unsigned gyre_ballot(int predicate) {
  unsigned lanes;
  __asm__ volatile("gy.ballot %0, %1, %2" : "=r"(lanes) : "r"(predicate), "r"(~0U));
  return lanes;
}

__attribute__((noipa, unused)) static unsigned gyre_shuffle(unsigned value, unsigned lane) {
  __asm__ volatile("gy.shuffle %0, %0, %1" : "+r"(value) : "r"(lane));
  return value;
}
#endif
