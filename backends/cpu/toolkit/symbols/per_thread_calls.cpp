// The second symbol of each call that has one: the same call, with the thread's own stream for the default.
#include <lockstep/cpu/api/declare.h>

#include "in_own_stream.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
// clang-format off
#undef LOCKSTEP_DECLARE_TWICE
#define LOCKSTEP_DECLARE_TWICE(Result, name, suffix, parameters)                                                    \
  LOCKSTEP_PROTOTYPE(, Result, name, "", parameters);                                                               \
  [[gnu::used]] static const auto own_##name __asm__("lockstep.own." #name) =                                       \
      lockstep::detail::cpu::in_own_stream<name>::call;                                                             \
  __asm__(".pushsection .text\n"                                                                                    \
          ".globl lockstep_" #name suffix "\n"                                                                      \
          ".type lockstep_" #name suffix ", @function\n"                                                            \
          "lockstep_" #name suffix ": jmp *lockstep.own." #name "(%rip)\n"                                          \
          ".popsection")
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#include <lockstep/cpu/api/driver.h>
#include <lockstep/cpu/runtime_api.h>
