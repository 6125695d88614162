// Tells libcudart_static.a where the toolkit is. Compilers resolve links, so a toolkit holds a copy of this file.
#pragma once

extern const char lockstep_detail_header[] __asm__("lockstep_detail_header")
    __attribute__((weak, visibility("hidden")));
const char lockstep_detail_header[] = __FILE__;  // NOLINT(misc-definitions-in-headers): it is weak
