// The second symbol of each call that has one: the same call, with the thread's own stream for the default.
#include <utility>

#include <lockstep/cpu/api/declare.h>

namespace lockstep::detail::cpu {

extern __thread bool default_is_per_thread;

template <auto Call>
struct in_own_stream;

template <class Result, class... Parameters, Result (*Call)(Parameters...)>
struct in_own_stream<Call> {
  static Result call(Parameters... arguments) {
    const bool before = std::exchange(default_is_per_thread, true);
    const Result status = Call(arguments...);
    default_is_per_thread = before;
    return status;
  }
};

}  // namespace lockstep::detail::cpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
// clang-format off
#undef LOCKSTEP_DECLARE_TWICE
#define LOCKSTEP_DECLARE_TWICE(name, suffix, parameters)                                                            \
  LOCKSTEP_PROTOTYPE(, cudaError_t, name, "", parameters);                                                          \
  [[gnu::used]] static const auto own_##name __asm__("lockstep.own." #name) =                                       \
      lockstep::detail::cpu::in_own_stream<name>::call;                                                             \
  __asm__(".pushsection .text\n"                                                                                    \
          ".globl lockstep_" #name suffix "\n"                                                                      \
          ".type lockstep_" #name suffix ", @function\n"                                                            \
          "lockstep_" #name suffix ": jmp *lockstep.own." #name "(%rip)\n"                                          \
          ".popsection")
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#include <lockstep/cpu/runtime_api.h>
