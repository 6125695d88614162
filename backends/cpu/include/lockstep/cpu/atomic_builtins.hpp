// nvcc's __nv_atomic functions. Every scope is served as the widest.
#pragma once

#include <lockstep/cpu/arithmetic/cache_hints.hpp>
#include <lockstep/cpu/atomic.hpp>
#include <lockstep/cpu/barrier.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names

/// Defines a form that returns the old value, and one that does not.
#define LOCKSTEP_BUILTIN(fetching, silent, operation, operand)                                                     \
  template <class T>                                                                                               \
  T fetching(T* address, typename lockstep::detail::cpu::as_given<T>::type value, int order, int /*scope*/ = 0) {  \
    return lockstep::detail::cpu::step::operation(address, static_cast<T>(operand), order);                        \
  }                                                                                                                \
  template <class T>                                                                                               \
  void silent(T* address, typename lockstep::detail::cpu::as_given<T>::type value, int order, int /*scope*/ = 0) { \
    fetching(address, value, order);                                                                               \
  }

#define LOCKSTEP_UPDATE(name) LOCKSTEP_BUILTIN(__nv_atomic_fetch##name, __nv_atomic##name, atomic##name, value)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_UPDATE(_add)
LOCKSTEP_UPDATE(_and)
LOCKSTEP_UPDATE(_or)
LOCKSTEP_UPDATE(_xor)
LOCKSTEP_UPDATE(_min)
LOCKSTEP_UPDATE(_max)
LOCKSTEP_BUILTIN(__nv_atomic_fetch_sub, __nv_atomic_sub, atomic_add, -value)
LOCKSTEP_BUILTIN(__nv_atomic_exchange_n, __nv_atomic_store_n, atomic_exchange, value)

#undef LOCKSTEP_UPDATE
#undef LOCKSTEP_BUILTIN

template <class T>
T __nv_atomic_load_n(const T* address, int order, int /*scope*/ = 0) {
  return lockstep::detail::cpu::step::atomic_load(address, order);
}

template <class T>
void __nv_atomic_load(const T* address, T* loaded, int order, int /*scope*/ = 0) {
  *loaded = __nv_atomic_load_n(address, order);
}

template <class T>
void __nv_atomic_store(T* address, const T* value, int order, int /*scope*/ = 0) {
  __nv_atomic_store_n(address, *value, order);
}

template <class T>
void __nv_atomic_exchange(T* address, const T* value, T* old, int order, int /*scope*/ = 0) {
  *old = __nv_atomic_exchange_n(address, *value, order);
}

template <class T>
bool __nv_atomic_compare_exchange_n(T* address, T* expected, typename lockstep::detail::cpu::as_given<T>::type value,
                                    bool /*weak*/, int success, int /*failure*/, int /*scope*/ = 0) {
  namespace cpu = lockstep::detail::cpu;
  const T wanted = *expected;
  *expected = cpu::step::atomic_compare(address, wanted, value, success);
  return cpu::same_bits(*expected, wanted);
}

template <class T>
bool __nv_atomic_compare_exchange(T* address, T* expected, const T* value, bool weak, int success, int failure,
                                  int /*scope*/ = 0) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, weak, success, failure);
}

inline void __nv_atomic_thread_fence(int /*order*/, int /*scope*/ = 0) { __threadfence(); }

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
