# The assembler's half of kernel.h.
.include "gyre/machine.inc"

# Loads the word at .Laddress into the argument register of that bank and number.
.macro gyre_load_argument load, bank, number
  .if \number > 7
    .error "a kernel takes at most eight integers and pointers, and eight floats"
  .endif
  .irp candidate, 0, 1, 2, 3, 4, 5, 6, 7
    .if \number == \candidate
      \load \bank\candidate, .Laddress(zero)
    .endif
  .endr
  .set \number, \number + 1
.endm

# Makes a kernel of the function `name`: an entry that calls it, and a record for the driver.
.macro gyre_kernel name, letters, stack
  .pushsection .gyre.entries, "ax"
  .balign 4
  .globl \name\().entry
  .type \name\().entry, @function
\name\().entry:
  li sp, GYRE_PRIVATE_END
  .set .Laddress, -GYRE_ARGUMENTS_SIZE
  .set .Lintegers, 0
  .set .Lfloats, 0
  .ifnb \letters
    .irpc letter, \letters
      .ifc \letter, f
        gyre_load_argument flw, fa, .Lfloats
      .else
        .ifnc \letter, i; .ifnc \letter, p; .ifnc \letter, l
          .error "a kernel's parameter is i, f, p or l"
        .endif; .endif; .endif
        gyre_load_argument lw, a, .Lintegers
      .endif
      .set .Laddress, .Laddress + 4
    .endr
  .endif
  call \name
  gy.exit
  .size \name\().entry, . - \name\().entry
  .popsection

  .pushsection .gyre.kernels, ""
  .4byte GYRE_KERNEL_RECORD_VERSION, __gyre_local_bytes, \stack
  .asciz "\name", "\letters"
  .popsection
.endm

# GCC calls these even in a program without a C library. `value` puts each byte in t1.
.macro gyre_byte_loop name, value:vararg
  .pushsection .text.gyre.\name, "axG", @progbits, \name, comdat
  .weak \name
  .type \name, @function
\name:
  mv t0, a0
  add a2, a0, a2
1:
  beq t0, a2, 2f
  \value
  sb t1, 0(t0)
  addi t0, t0, 1
  j 1b
2:
  ret
  .size \name, . - \name
  .popsection
.endm
.macro gyre_next_source_byte
  lbu t1, 0(a1)
  addi a1, a1, 1
.endm
gyre_byte_loop memcpy, gyre_next_source_byte
gyre_byte_loop memset, mv t1, a1
