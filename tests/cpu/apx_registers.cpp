// Few machines run APX, so the test reads clang's assembly. The value must leave its register before the barrier.
#include <lockstep/cpu/switching.hpp>

__attribute__((target("egpr"))) long keeps_apx_register(long value, lockstep::detail::cpu::context* contexts) {
  register long kept __asm__("r20") = value;
  __asm__ volatile("" : "+r"(kept));
  lockstep::detail::cpu::switch_context(&contexts[0], &contexts[1]);
  __asm__ volatile("" : "+r"(kept));
  return kept;
}
