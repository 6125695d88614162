// The atomic steps of <lockstep/cpu/steps.hpp> for host loops. Each returns the old value, and serves every order as
// the strongest.
#pragma once

#include <type_traits>

#include <lockstep/cpu/arithmetic/atomic_sum.hpp>
#include <lockstep/cpu/fiber.hpp>
#include <lockstep/cpu/operations.hpp>

namespace lockstep::detail::cpu::step {

/// A block's threads take turns on one core, so its shared memory needs no locked instruction.
inline bool only_block_reaches(const void* address) {
  return reinterpret_cast<unsigned long long>(address) - block.shared_start < block.shared_bytes;
}

/// Replaces `*address` by `change` of it, in one step.
template <class T, class Change>
T atomic_update(T* address, Change change) {
  T old;
  __atomic_load(address, &old, __ATOMIC_SEQ_CST);
  T changed = change(old);
  if (only_block_reaches(address)) {
    __atomic_store(address, &changed, __ATOMIC_RELAXED);
  } else {
    while (!same_bits(old, changed) &&
           !__atomic_compare_exchange(address, &old, &changed, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
      changed = change(old);
    }
  }
  spin_on_atomic(address, !same_bits(old, changed));
  return old;
}

/// Adding zero is how CUDA code reads atomically. As a load, it does not take the cache line from other readers.
template <class T>
T atomic_add(T* address, T value, int /*order*/) {
  if (only_block_reaches(address)) {
    using bits = typename std::make_unsigned<T>::type;
    return atomic_update(address,
                         [=](T old) { return static_cast<T>(static_cast<bits>(old) + static_cast<bits>(value)); });
  }
  const T old =
      value == 0 ? __atomic_load_n(address, __ATOMIC_SEQ_CST) : __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
  spin_on_atomic(address, value != 0);
  return old;
}

inline float atomic_add(float* address, float value, int /*order*/) {
  return atomic_update(address, [=](float old) { return atomic_sum(address, old, value); });
}

inline double atomic_add(double* address, double value, int /*order*/) {
  return atomic_update(address, [=](double old) { return old + gpu_result(value); });
}

#define LOCKSTEP_FETCH(name, expression)                                              \
  template <class T>                                                                  \
  T name(T* address, T value, int /*order*/) {                                        \
    return atomic_update(address, [=](T old) -> T { return (void)old, expression; }); \
  }
LOCKSTEP_FETCH(atomic_and, (old & value))
LOCKSTEP_FETCH(atomic_or, old | value)
LOCKSTEP_FETCH(atomic_xor, old ^ value)
LOCKSTEP_FETCH(atomic_min, value < old ? value : old)
LOCKSTEP_FETCH(atomic_max, old < value ? value : old)
LOCKSTEP_FETCH(atomic_exchange, value)
#undef LOCKSTEP_FETCH

template <class T>
T atomic_compare(T* address, T expected, T value, int /*order*/) {
  return atomic_update(address, [=](T old) { return same_bits(old, expected) ? value : old; });
}

template <class T>
T atomic_load(const T* address, int /*order*/) {
  return atomic_update(const_cast<T*>(address), [](T old) { return old; });
}

inline unsigned atomic_increment(unsigned* address, unsigned most) {
  return atomic_update(address, [=](unsigned old) { return old >= most ? 0 : old + 1; });
}

inline unsigned atomic_decrement(unsigned* address, unsigned most) {
  return atomic_update(address, [=](unsigned old) { return old == 0 || old > most ? most : old - 1; });
}

__uint128_t wide_compare(void* address, __uint128_t expected, __uint128_t value);

inline __uint128_t wide_exchange(void* address, __uint128_t value) {
  __uint128_t old = value;
  for (__uint128_t seen = 0; (seen = wide_compare(address, old, value)) != old;) old = seen;
  return old;
}

}  // namespace lockstep::detail::cpu::step
