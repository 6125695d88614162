// Defines a call of a C API as an instance of a template, which C's linkage does not allow directly.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
// clang-format off
/// The symbol `lockstep_`, `name` and `suffix` jumps to the function that follows.
#define LOCKSTEP_DEFINE_AS(name, suffix, ...)                                                  \
  [[gnu::used]] static const auto target_##name __asm__("lockstep.as." #name suffix) = __VA_ARGS__; \
  __asm__(".pushsection .text\n"                                                               \
          ".globl lockstep_" #name suffix "\n"                                                 \
          ".type lockstep_" #name suffix ", @function\n"                                       \
          "lockstep_" #name suffix ": jmp *lockstep.as." #name suffix "(%rip)\n"               \
          ".popsection")
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
