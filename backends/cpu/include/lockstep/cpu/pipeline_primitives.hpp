// The C interface to barriers and asynchronous copies. Compiles as C++11.
#pragma once

#include <cstdint>

#include <lockstep/cpu/mbarrier.hpp>
#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

using __mbarrier_t = std::uint64_t;
using __mbarrier_token_t = std::uint64_t;

inline namespace lockstep_cpu {

inline std::uint32_t __mbarrier_maximum_count() { return (1U << 14) - 1; }
inline void __mbarrier_init(__mbarrier_t* barrier, std::uint32_t count) {
  lockstep::detail::cpu::init_mbarrier(barrier, count);
}
inline void __mbarrier_inval(__mbarrier_t* barrier) { __mbarrier_init(barrier, 0); }
inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return lockstep::detail::cpu::update_mbarrier(barrier, 1);
}
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return lockstep::detail::cpu::update_mbarrier(barrier, 1, 1);
}
inline std::uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return lockstep::detail::cpu::state_of(token).pending;
}

/// A caller that hears no will likely ask again, so others run.
inline bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) {
  if (lockstep::detail::cpu::test_mbarrier(barrier, parity ? 1 : 0)) return true;
  lockstep::detail::cpu::step::yield();
  return false;
}
inline bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, lockstep::detail::cpu::state_of(token).parity != 0);
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity, std::uint32_t /*max_nanoseconds*/) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
inline bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token, std::uint32_t /*max_nanoseconds*/) {
  return __mbarrier_test_wait(barrier, token);
}

inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  lockstep::detail::cpu::lockstep_device_begin_copy(lockstep::detail::cpu::thread_rank(), to, from,
                                                    static_cast<unsigned>(bytes), static_cast<unsigned>(zeros));
}

inline void __pipeline_commit() {
  lockstep::detail::cpu::lockstep_device_commit_copies(lockstep::detail::cpu::thread_rank());
}

inline void __pipeline_wait_prior(size_t batches) {
  constexpr size_t most = 8;  // That a GPU leaves on their way.
  lockstep::detail::cpu::lockstep_device_await_copies(lockstep::detail::cpu::thread_rank(),
                                                      static_cast<unsigned>(batches < most ? batches : most));
}

inline void __pipeline_arrive_on(__mbarrier_t* barrier) {
  lockstep::detail::cpu::lockstep_device_attach_copies(lockstep::detail::cpu::thread_rank(), barrier);
  lockstep::detail::cpu::update_mbarrier(barrier, 0);
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
