// PTX's instructions on a barrier in memory.
#include <lockstep/cpu/mbarrier.hpp>

namespace lockstep::detail::cpu {

extern "C" {

void lockstep_ptx_mbarrier_init(mbarrier_word* barrier, unsigned count) noexcept { init_mbarrier(barrier, count); }

mbarrier_word lockstep_ptx_mbarrier_update(mbarrier_word* barrier, unsigned arrivals, unsigned drops,
                                           int bytes) noexcept {
  return update_mbarrier(barrier, arrivals, drops, bytes);
}

unsigned lockstep_ptx_mbarrier_test(const mbarrier_word* barrier, unsigned parity) noexcept {
  return test_mbarrier(barrier, parity) ? 1 : 0;
}

unsigned lockstep_ptx_mbarrier_parity(mbarrier_word token) noexcept { return state_of(token).parity; }
unsigned lockstep_ptx_mbarrier_pending(mbarrier_word token) noexcept { return state_of(token).pending; }
}

}  // namespace lockstep::detail::cpu
