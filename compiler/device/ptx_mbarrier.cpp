// PTX's barrier in memory. All of its state is in its one word, and the token of an arrival is that word as it was.

namespace lockstep::detail::cpu {
namespace {

using mbarrier_word = unsigned long long;

struct mbarrier_state {
  mbarrier_word pending : 20;
  mbarrier_word expected : 20;
  /// The transaction count, modulo its size: a copy may end before its bytes are expected.
  mbarrier_word bytes : 23;
  mbarrier_word parity : 1;
};

mbarrier_state state_of(mbarrier_word word) { return __builtin_bit_cast(mbarrier_state, word); }
mbarrier_word word_of(mbarrier_state state) { return __builtin_bit_cast(mbarrier_word, state); }

}  // namespace

extern "C" {

void lockstep_ptx_mbarrier_init(mbarrier_word* barrier, unsigned count) noexcept {
  __atomic_store_n(barrier, word_of({count, count, 0, 0}), __ATOMIC_RELAXED);
}

mbarrier_word lockstep_ptx_mbarrier_update(mbarrier_word* barrier, unsigned arrivals, unsigned drops,
                                           int bytes) noexcept {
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

/// Whether the phase of that parity is over.
unsigned lockstep_ptx_mbarrier_test(const mbarrier_word* barrier, unsigned parity) noexcept {
  return (state_of(__atomic_load_n(barrier, __ATOMIC_ACQUIRE)).parity ^ parity) & 1;
}

unsigned lockstep_ptx_mbarrier_parity(mbarrier_word token) noexcept { return state_of(token).parity; }
unsigned lockstep_ptx_mbarrier_pending(mbarrier_word token) noexcept { return state_of(token).pending; }
}

}  // namespace lockstep::detail::cpu
