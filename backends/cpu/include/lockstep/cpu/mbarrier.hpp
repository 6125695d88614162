// PTX's barrier in memory, at which threads arrive and wait separately. Compiles as C++11.
#pragma once

#include <lockstep/cpu/late_copies.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// All of a barrier's state. The token of an arrival is that word as it was.
using mbarrier_word = unsigned long;

struct mbarrier_state {
  mbarrier_word pending : 20;
  mbarrier_word expected : 20;
  /// The transaction count, modulo its size: a copy may end before its bytes are expected.
  mbarrier_word bytes : 23;
  mbarrier_word parity : 1;
};

inline mbarrier_state state_of(mbarrier_word word) { return __builtin_bit_cast(mbarrier_state, word); }
inline mbarrier_word word_of(mbarrier_state state) { return __builtin_bit_cast(mbarrier_word, state); }

inline void init_mbarrier(mbarrier_word* barrier, unsigned count) {
  __atomic_store_n(barrier, word_of({count, count, 0, 0}), __ATOMIC_RELAXED);
}

/// Takes `arrivals` from the pending count and `drops` from the expected one, and adds to the transaction count.
inline mbarrier_word update_mbarrier(mbarrier_word* barrier, unsigned arrivals, unsigned drops = 0, int bytes = 0) {
  mbarrier_word old = __atomic_load_n(barrier, __ATOMIC_RELAXED);
  mbarrier_state next{};
  do {
    next = state_of(old);
    next.pending -= arrivals;
    next.expected -= drops;
    next.bytes += bytes;
    if (next.pending == 0 && next.bytes == 0) {
      next.pending = next.expected;
      next.parity ^= 1;
    }
  } while (!__atomic_compare_exchange_n(barrier, &old, word_of(next), false, __ATOMIC_RELEASE, __ATOMIC_RELAXED));
  return old;
}

/// Whether the phase of that parity is over. The copies that the barrier tracks have then landed.
inline bool test_mbarrier(const mbarrier_word* barrier, unsigned parity) {
  if (((state_of(__atomic_load_n(barrier, __ATOMIC_ACQUIRE)).parity ^ parity) & 1) == 0) return false;
  lockstep_device_land_copies(barrier);
  return true;
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
