// Block barriers and memory fences. Threads that have returned count as arrived.
#pragma once

#include <lockstep/cpu/steps.hpp>

inline namespace lockstep_cpu {

__attribute__((always_inline)) inline void __syncthreads() { lockstep::detail::cpu::step::barrier(); }

#ifdef LOCKSTEP_CHECK
__attribute__((always_inline)) inline void __syncthreads(int which) { lockstep::detail::cpu::step::barrier(which); }
#endif

inline int __syncthreads_count(int predicate) { return lockstep::detail::cpu::step::count_at_barrier(predicate != 0); }
inline int __syncthreads_and(int predicate) { return __syncthreads_count(predicate == 0 ? 1 : 0) == 0 ? 1 : 0; }
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0 ? 1 : 0; }

inline void __threadfence_block() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);  // One core runs the whole block.
  lockstep::detail::cpu::spin(false);
}

inline void __threadfence() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  lockstep::detail::cpu::spin(false);
}

inline void __threadfence_system() { __threadfence(); }

inline void __nanosleep(unsigned /*nanoseconds*/) { lockstep::detail::cpu::yield(); }

[[noreturn]] void __trap();

}  // namespace lockstep_cpu
