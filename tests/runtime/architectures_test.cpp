// What `auto` makes of a card, for a program whose kernels were built for other architectures than the library's.
#include "../../core/runtime/backends.hpp"

// As two sealed libraries would leave them.
__asm__(".pushsection lockstep_architectures, \"a\"\n.balign 4\n.long 86, 100, 0, 80, 0\n.popsection");

int main() {
  using lockstep::detail::kernels_unfit_for;
  const bool fits = (kernels_unfit_for(86) + kernels_unfit_for(89) + kernels_unfit_for(120)).empty();
  const bool refuses = kernels_unfit_for(80).ends_with("only for sm_86, sm_100") && !kernels_unfit_for(90).empty();
  return fits && refuses ? 0 : 1;
}
