// Loads and stores with hints for the GPU's caches.
#pragma once

#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Keeps a parameter out of deduction, so that its argument converts.
template <class T>
struct as_given {
  using type = T;
};

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline void* __nv_associate_access_property(const void* address, unsigned long long /*property*/) {
  return const_cast<void*>(address);
}

#define LOCKSTEP_LOAD(name, expression) \
  template <class T>                    \
  T name(const T* address) {            \
    return expression;                  \
  }

#define LOCKSTEP_STORE(name, statement)                                            \
  template <class T>                                                               \
  void name(T* address, typename lockstep::detail::cpu::as_given<T>::type value) { \
    statement;                                                                     \
  }

LOCKSTEP_LOAD(__ldg, *address)
LOCKSTEP_LOAD(__ldca, *address)
LOCKSTEP_LOAD(__ldcs, *address)
LOCKSTEP_LOAD(__ldlu, *address)
LOCKSTEP_LOAD(__ldcg, lockstep::detail::cpu::step::load_afresh(address))
LOCKSTEP_LOAD(__ldcv, lockstep::detail::cpu::step::load_afresh(address))
LOCKSTEP_STORE(__stwb, *address = value)
LOCKSTEP_STORE(__stcg, lockstep::detail::cpu::step::store_through(address, value))
LOCKSTEP_STORE(__stcs, *address = value)
LOCKSTEP_STORE(__stwt, lockstep::detail::cpu::step::store_through(address, value))

#undef LOCKSTEP_STORE
#undef LOCKSTEP_LOAD

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
