// Block barriers and memory fences. Threads that have returned count as arrived.
#pragma once

#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

/// A block barrier that returns how many threads passed true.
inline int count_at_barrier(bool counted) {
  meet(wait_kind::tally, 0, counted ? 1 : 0);
  return static_cast<int>(block.tally);
}

/// A barrier for all threads of a cooperative launch. In any other launch it is a fault.
inline void sync_grid() { suspend(this_fiber(), wait_kind::grid); }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

__attribute__((always_inline)) inline void __syncthreads() {
  lockstep::detail::cpu::suspend(lockstep::detail::cpu::this_fiber());
}

inline int __syncthreads_count(int predicate) { return lockstep::detail::cpu::count_at_barrier(predicate != 0); }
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
