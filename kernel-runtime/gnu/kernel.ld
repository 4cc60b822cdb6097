
/* Lays out a kernel binary. The build puts the machine's constants before this text. */
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
ENTRY(GYRE_PROGRAM_START)

SECTIONS {
  . = GYRE_PROGRAM_START;
  /* Lanes at the lowest PC run first, so those that have finished wait for the others. */
  .text : { *(.text .text.*) *(.gyre.entries) } :code
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } :code
  . = ALIGN(GYRE_GRANULE);
  .data : { *(.data .data.* .sdata .sdata.*) } :data
  .bss : { *(.bss .bss.* .sbss .sbss.* COMMON) } :data
  ASSERT(. <= GYRE_GLOBAL_START, "the program's code and variables exceed the program window")
  .init_array : { KEEP(*(.init_array*)) } :data
  ASSERT(SIZEOF(.init_array) == 0, "nothing runs the constructors of a kernel's variables")

  .gyre.local GYRE_LOCAL_START (NOLOAD) : { *(.gyre.local) } :NONE
  __gyre_local_bytes = SIZEOF(.gyre.local);

  .gyre.kernels 0 (INFO) : { KEEP(*(.gyre.kernels)) }
  /DISCARD/ : { *(.comment .eh_frame .note.*) }
}
