/* The stack lies at the bottom of RAM, so that an overflow faults instead of overwriting data. There is no heap. */
MEMORY {
  flash (rx) : ORIGIN = 0x00000000, LENGTH = 1M
  ram (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 256K
}
ENTRY(reset)

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } > flash
  .text : { *(.text*) } > flash
  .rodata : { *(.rodata*) } > flash
  .init_array : ALIGN(4) { constructors_start = .; KEEP(*(.init_array*)) constructors_end = .; } > flash
  .storage (NOLOAD) : { *(.storage) } > flash
  .stack (NOLOAD) : { . += 8K; stack_top = .; } > ram
  .data : ALIGN(8) { data_start = .; *(.data*) . = ALIGN(8); data_end = .; } > ram AT > flash
  .bss (NOLOAD) : { *(.bss*) . = ALIGN(4); bss_end = .; } > ram
  data_source = LOADADDR(.data);
  /DISCARD/ : { *(.ARM.exidx*) }
}
