// Block barriers, memory fences, and the other calls on the machine itself. Threads that have returned count as
// arrived.
#pragma once

#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

__attribute__((always_inline)) inline void __syncthreads() { lockstep::detail::cpu::step::barrier(); }

inline int __syncthreads_count(int predicate) {
  return static_cast<int>(lockstep::detail::cpu::step::count_at_barrier(predicate != 0));
}
inline int __syncthreads_and(int predicate) { return __syncthreads_count(predicate == 0 ? 1 : 0) == 0 ? 1 : 0; }
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0 ? 1 : 0; }

inline void __threadfence_block() { lockstep::detail::cpu::step::block_fence(); }
inline void __threadfence() { lockstep::detail::cpu::step::device_fence(); }
inline void __threadfence_system() { __threadfence(); }

inline void __nanosleep(unsigned /*nanoseconds*/) { lockstep::detail::cpu::step::yield(); }

/// Nanoseconds, as is `clock` in a kernel.
inline long long clock64() { return lockstep::detail::cpu::step::clock(); }

[[noreturn]] inline void __trap() { lockstep::detail::cpu::step::trap(); }
[[noreturn]] inline void __brkpt() { __trap(); }
inline void __prof_trigger(int /*counter*/) {}

/// Frees with `free`.
void* __nv_aligned_device_malloc(size_t bytes, size_t alignment) __asm__("lockstep_aligned_malloc");

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
