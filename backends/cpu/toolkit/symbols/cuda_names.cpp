// Gives each call that the headers declare its name in CUDA, as a jump to the runtime's `lockstep_` symbol.
#include <lockstep/cpu/api/declare.h>

// clang-format off
/// Without a suffix, a call's second name is its first.
#define LOCKSTEP_JUMP(symbol, target)                  \
  __asm__(".ifndef " symbol "\n"                       \
          ".pushsection .text\n"                       \
          ".p2align 3\n"                               \
          ".globl " symbol "\n"                        \
          ".type " symbol ", @function\n"              \
          symbol ": jmp lockstep_" target "@PLT\n"     \
          ".size " symbol ", . - " symbol "\n"         \
          ".popsection\n"                              \
          ".endif")
// clang-format on

#undef LOCKSTEP_DECLARE
#define LOCKSTEP_DECLARE(Result, name, parameters) \
  LOCKSTEP_JUMP(#name, #name);                     \
  LOCKSTEP_PROTOTYPE(, Result, name, "", parameters)

#undef LOCKSTEP_DECLARE_TWICE
#define LOCKSTEP_DECLARE_TWICE(Result, name, suffix, parameters) \
  LOCKSTEP_JUMP(#name suffix, #name suffix);                     \
  LOCKSTEP_DECLARE(Result, name, parameters)

#undef LOCKSTEP_DECLARE_LACKING
#define LOCKSTEP_DECLARE_LACKING(Result, name, suffix, parameters, words, failure) \
  LOCKSTEP_JUMP(#name suffix, #name);                                              \
  LOCKSTEP_DECLARE(Result, name, parameters)

#include <all_calls.hpp>  // Of the library that this is built into.
