/* Takes a variant's global constructors and destructors out of the program's start-up. See seal.cmake. */
SECTIONS {
  .data.rel.ro.lockstep_hooks 0 : ALIGN(8) {
    lockstep_constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    lockstep_constructors_end = .;
    lockstep_destructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    lockstep_destructors_end = .;
  }
}
