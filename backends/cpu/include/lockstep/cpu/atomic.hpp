// CUDA's atomic functions. They are overloads, not templates, so that arguments convert as they do under nvcc.
#pragma once

#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

template <class T>
bool same_bits(const T& a, const T& b) {
  return __builtin_memcmp(&a, &b, sizeof(T)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison): floats too
}

/// Replaces `*address` by `change` of it, in one step, and returns the old value.
template <class T, class Change>
T atomic_update(T* address, Change change) {
  T old;
  __atomic_load(address, &old, __ATOMIC_SEQ_CST);
  T changed = change(old);
  while (!same_bits(old, changed) &&
         !__atomic_compare_exchange(address, &old, &changed, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    changed = change(old);
  }
  spin(!same_bits(old, changed));
  return old;
}

/// Adding zero is how CUDA code reads atomically. As a load, it does not take the cache line from other readers.
template <class T>
T atomic_add(T* address, T value) {
  const T old =
      value == 0 ? __atomic_load_n(address, __ATOMIC_SEQ_CST) : __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
  spin(value != 0);
  return old;
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists

/// Defines `name` and its forms for a block and for the system: on a CPU, one scope serves for all three.
#define LOCKSTEP_ATOMIC_SCOPES(T, name, parameters, ...)   \
  inline T name parameters { return __VA_ARGS__; }         \
  inline T name##_block parameters { return __VA_ARGS__; } \
  inline T name##_system parameters { return __VA_ARGS__; }

#define LOCKSTEP_ATOMIC(T, name, expression)              \
  LOCKSTEP_ATOMIC_SCOPES(T, name, (T * address, T value), \
                         lockstep::detail::cpu::atomic_update(address, [=](T old) -> T { return expression; }))

#define LOCKSTEP_ATOMIC_EXCHANGE(T)                             \
  LOCKSTEP_ATOMIC_SCOPES(T, atomicExch, (T * address, T value), \
                         lockstep::detail::cpu::atomic_update(address, [=](T) { return value; }))

#define LOCKSTEP_ATOMIC_COMPARE(T)                      \
  LOCKSTEP_ATOMIC_SCOPES(                               \
      T, atomicCAS, (T * address, T expected, T value), \
      lockstep::detail::cpu::atomic_update(address, [=](T old) { return old == expected ? value : old; }))

#define LOCKSTEP_ATOMIC_ORDER_AND_BITS(T)                  \
  LOCKSTEP_ATOMIC(T, atomicMin, value < old ? value : old) \
  LOCKSTEP_ATOMIC(T, atomicMax, old < value ? value : old) \
  LOCKSTEP_ATOMIC(T, atomicAnd, (old & value))             \
  LOCKSTEP_ATOMIC(T, atomicOr, old | value)                \
  LOCKSTEP_ATOMIC(T, atomicXor, old ^ value)

#define LOCKSTEP_ATOMIC_INTEGER(T)                                                                                \
  LOCKSTEP_ATOMIC_SCOPES(T, atomicAdd, (T * address, T value), lockstep::detail::cpu::atomic_add(address, value)) \
  LOCKSTEP_ATOMIC_EXCHANGE(T)                                                                                     \
  LOCKSTEP_ATOMIC_COMPARE(T)                                                                                      \
  LOCKSTEP_ATOMIC_ORDER_AND_BITS(T)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_ATOMIC_INTEGER(int)
LOCKSTEP_ATOMIC_INTEGER(unsigned)
LOCKSTEP_ATOMIC_INTEGER(unsigned long long)
LOCKSTEP_ATOMIC_ORDER_AND_BITS(long long)
LOCKSTEP_ATOMIC_COMPARE(unsigned short)
LOCKSTEP_ATOMIC_EXCHANGE(float)
LOCKSTEP_ATOMIC(float, atomicAdd, old + value)
LOCKSTEP_ATOMIC(double, atomicAdd, old + value)
LOCKSTEP_ATOMIC(unsigned, atomicInc, old >= value ? 0 : old + 1)
LOCKSTEP_ATOMIC(unsigned, atomicDec, old == 0 || old > value ? value : old - 1)
LOCKSTEP_ATOMIC_SCOPES(unsigned, atomicSub, (unsigned* address, unsigned value), atomicAdd(address, 0 - value))
LOCKSTEP_ATOMIC_SCOPES(int, atomicSub, (int* address, int value),
                       atomicAdd(address, static_cast<int>(0 - static_cast<unsigned>(value))))

#undef LOCKSTEP_ATOMIC_INTEGER
#undef LOCKSTEP_ATOMIC_ORDER_AND_BITS
#undef LOCKSTEP_ATOMIC_COMPARE
#undef LOCKSTEP_ATOMIC_EXCHANGE
#undef LOCKSTEP_ATOMIC
#undef LOCKSTEP_ATOMIC_SCOPES

}  // namespace lockstep_cpu
