// What comes first in a source that is built for the checker: it sends there what the compiler does not instrument.
#pragma once

#include <stddef.h>

// As in c_library.hpp, these names change in this translation unit alone.
__asm__(
    ".set __ubsan_handle_type_mismatch_v1, lockstep_detail_misaligned\n"
    ".set memcpy, lockstep_detail_memmove\n"
    ".set memmove, lockstep_detail_memmove\n"
    ".set memset, lockstep_detail_memset\n");

#ifndef __clang__

extern "C" void* lockstep_detail_memmove(void* to, const void* from, size_t bytes);
extern "C" void* lockstep_detail_memset(void* to, int value, size_t bytes);

namespace lockstep::detail::cpu::checked {

/// g++ turns a copy of one word into a load and a store before it instruments them, but any other only afterwards.
__attribute__((always_inline)) inline void* copy_bytes(void* to, const void* from, size_t bytes) {
  const bool word = __builtin_constant_p(bytes) && bytes <= 8 && (bytes & (bytes - 1)) == 0;
  return word ? __builtin_memmove(to, from, bytes) : lockstep_detail_memmove(to, from, bytes);
}

}  // namespace lockstep::detail::cpu::checked

#define __builtin_memcpy(...) ::lockstep::detail::cpu::checked::copy_bytes(__VA_ARGS__)
#define __builtin_memmove(...) ::lockstep::detail::cpu::checked::copy_bytes(__VA_ARGS__)
#define __builtin_memset(...) ::lockstep_detail_memset(__VA_ARGS__)

#endif
