// Loads and stores with hints for the GPU's caches.
#pragma once

#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

/// Keeps a parameter out of deduction, so that its argument converts.
template <class T>
struct as_given {
  using type = T;
};

/// A load that skips the GPU's first cache sees other blocks' stores, so kernels poll with it.
template <class T>
T load_afresh(const T* address) {
  __asm__ volatile("" ::: "memory");
  spin(true);
  return *address;
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

#define LOCKSTEP_LOAD(name, expression) \
  template <class T>                    \
  T name(const T* address) {            \
    return expression;                  \
  }

#define LOCKSTEP_STORE(name)                                                       \
  template <class T>                                                               \
  void name(T* address, typename lockstep::detail::cpu::as_given<T>::type value) { \
    *address = value;                                                              \
  }

LOCKSTEP_LOAD(__ldg, *address)
LOCKSTEP_LOAD(__ldca, *address)
LOCKSTEP_LOAD(__ldcs, *address)
LOCKSTEP_LOAD(__ldlu, *address)
LOCKSTEP_LOAD(__ldcg, lockstep::detail::cpu::load_afresh(address))
LOCKSTEP_LOAD(__ldcv, lockstep::detail::cpu::load_afresh(address))
LOCKSTEP_STORE(__stwb)
LOCKSTEP_STORE(__stcg)
LOCKSTEP_STORE(__stcs)
LOCKSTEP_STORE(__stwt)

#undef LOCKSTEP_STORE
#undef LOCKSTEP_LOAD

}  // namespace lockstep_cpu
