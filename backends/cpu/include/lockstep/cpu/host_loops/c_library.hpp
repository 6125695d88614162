// The parts of the C library that CUDA gives kernels, and the headers that nvcc includes unasked.
#pragma once

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

// In this translation unit alone, calls to these functions go to ones that act as a GPU's in a kernel and call the C
// library's anywhere else. Renaming in the assembler, unlike a macro, holds whatever is included before or after,
// and leaves members and `std::` names alone. Compilers turn printf into the three that follow it.
__asm__(
    ".set printf, lockstep_detail_printf\n"
    ".set __printf_chk, lockstep_detail_printf_chk\n"
    ".set puts, lockstep_detail_puts\n"
    ".set putchar, lockstep_detail_putchar\n"
    ".set __assert_fail, lockstep_detail_assert_fail\n"
    ".set malloc, lockstep_detail_malloc\n"
    ".set calloc, lockstep_detail_calloc\n"
    ".set free, lockstep_detail_free\n"
    ".set clock, lockstep_detail_clock\n");
