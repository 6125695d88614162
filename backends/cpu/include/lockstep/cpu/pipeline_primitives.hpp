// The C interface to barriers and asynchronous copies. Copies are made at once. Compiles as C++11.
#pragma once

#include <lockstep/cpu/groups/phase_counter.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

using __mbarrier_t = lockstep::detail::cpu::phase_counter;
using __mbarrier_token_t = __mbarrier_t::token;

inline namespace lockstep_cpu {

inline std::uint32_t __mbarrier_maximum_count() { return (1U << 14) - 1; }
inline void __mbarrier_init(__mbarrier_t* barrier, std::uint32_t count) { *barrier = __mbarrier_t::expecting(count); }
inline void __mbarrier_inval(__mbarrier_t* barrier) { *barrier = __mbarrier_t::expecting(0); }
inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) { return barrier->arrive(); }
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) { return barrier->arrive(1, 1); }

inline bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) { return barrier->poll(parity); }
inline bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, __mbarrier_t::parity(token));
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity, std::uint32_t /*max_nanoseconds*/) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
inline bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token, std::uint32_t /*max_nanoseconds*/) {
  return __mbarrier_test_wait(barrier, token);
}

/// The last `zeros` of the `bytes` are not read, but set to zero.
inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  __builtin_memcpy(to, from, bytes - zeros);
  __builtin_memset(static_cast<char*>(to) + (bytes - zeros), 0, zeros);
}

inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t /*batches*/) {}
inline void __pipeline_arrive_on(__mbarrier_t* /*barrier*/) {}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
