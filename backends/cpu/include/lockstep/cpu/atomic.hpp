// CUDA's atomic functions. They are overloads, not templates, so that arguments convert as they do under nvcc.
#pragma once

#include <type_traits>

#include <lockstep/cpu/arithmetic/float_bits.hpp>
#include <lockstep/cpu/steps.hpp>

namespace lockstep::detail::cpu {

template <class T>
bool same_bits(const T& a, const T& b) {
  unsigned long long bits[2] = {};
  __builtin_memcpy(&bits[0], &a, sizeof a);
  __builtin_memcpy(&bits[1], &b, sizeof b);
  return bits[0] == bits[1];
}

/// A block's threads take turns on one core, so its shared memory needs no locked instruction.
inline bool only_block_reaches(const void* address) {
  if (LOCKSTEP_IS_SPLIT && split::lockstep_split_known_shared()) return true;
  return !step::watched && reinterpret_cast<unsigned long long>(address) - block.shared_start < block.shared_bytes;
}

/// Replaces `*address` by `change` of it, in one step, and returns the old value.
template <class T, class Change>
T atomic_update(T* address, Change change, atomic_use use = atomic_use::update) {
  if (LOCKSTEP_IS_SPLIT) split::lockstep_split_indivisible();
  const step::atomic whole(address, sizeof(T), use);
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
  spin(!same_bits(old, changed));
  return old;
}

/// Adding zero is how CUDA code reads atomically. As a load, it does not take the cache line from other readers.
template <class T>
T atomic_add(T* address, T value) {
  if (LOCKSTEP_IS_SPLIT) split::lockstep_split_indivisible();
  if (only_block_reaches(address)) {
    using bits = typename std::make_unsigned<T>::type;
    return atomic_update(address,
                         [=](T old) { return static_cast<T>(static_cast<bits>(old) + static_cast<bits>(value)); });
  }
  const step::atomic whole(address, sizeof(T), value == 0 ? atomic_use::load : atomic_use::update);
  const T old =
      value == 0 ? __atomic_load_n(address, __ATOMIC_SEQ_CST) : __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
  spin(value != 0);
  return old;
}

float rare_atomic_sum(const float* address, float old, float value);

/// The GPU's atomic sum flushes subnormal operands and results to zero, except in shared memory. That cannot show in a
/// sum above 2^-100: the larger operand's last place then outweighs any subnormal.
inline float atomic_sum(const float* address, float old, float value) {
  const float sum = old + gpu_result(value);
  return __builtin_fabsf(sum) > 1e-30F ? sum : rare_atomic_sum(address, old, value);
}

/// Returns the old value.
__uint128_t compare_and_swap(void* address, __uint128_t expected, __uint128_t value);

/// The types that the 128-bit atomics take.
template <class T>
using wide_atomic =
    typename std::enable_if<sizeof(T) == 16 && alignof(T) >= 16 && std::is_trivially_copyable<T>::value, T>::type;

template <class T>
T wide_compare_and_swap(T* address, T expected, T value) {
  const step::atomic whole(address, sizeof(T), atomic_use::compare);
  const __uint128_t old = compare_and_swap(address, bit_cast<__uint128_t>(expected), bit_cast<__uint128_t>(value));
  spin(old == bit_cast<__uint128_t>(expected) && old != bit_cast<__uint128_t>(value));
  return bit_cast<T>(old);
}

template <class T>
T wide_exchange(T* address, T value) {
  const step::atomic whole(address, sizeof(T), atomic_use::store);
  const auto bits = bit_cast<__uint128_t>(value);
  __uint128_t old = bits;
  for (__uint128_t seen = 0; (seen = compare_and_swap(address, old, bits)) != old;) old = seen;
  spin(old != bits);
  return bit_cast<T>(old);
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
                         lockstep::detail::cpu::atomic_update(  \
                             address, [=](T) { return value; }, lockstep::detail::cpu::atomic_use::store))

#define LOCKSTEP_ATOMIC_COMPARE(T)                      \
  LOCKSTEP_ATOMIC_SCOPES(                               \
      T, atomicCAS, (T * address, T expected, T value), \
      lockstep::detail::cpu::atomic_update(             \
          address, [=](T old) { return old == expected ? value : old; }, lockstep::detail::cpu::atomic_use::compare))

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

#define LOCKSTEP_ATOMIC_WIDE(scope)                                                         \
  template <class T>                                                                        \
  lockstep::detail::cpu::wide_atomic<T> atomicCAS##scope(T* address, T expected, T value) { \
    return lockstep::detail::cpu::wide_compare_and_swap(address, expected, value);          \
  }                                                                                         \
  template <class T>                                                                        \
  lockstep::detail::cpu::wide_atomic<T> atomicExch##scope(T* address, T value) {            \
    return lockstep::detail::cpu::wide_exchange(address, value);                            \
  }

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_ATOMIC_INTEGER(int)
LOCKSTEP_ATOMIC_INTEGER(unsigned)
LOCKSTEP_ATOMIC_INTEGER(unsigned long long)
LOCKSTEP_ATOMIC_ORDER_AND_BITS(long long)
LOCKSTEP_ATOMIC_COMPARE(unsigned short)
LOCKSTEP_ATOMIC_EXCHANGE(float)
LOCKSTEP_ATOMIC(float, atomicAdd, lockstep::detail::cpu::atomic_sum(address, old, value))
LOCKSTEP_ATOMIC(double, atomicAdd, old + lockstep::detail::cpu::gpu_result(value))
LOCKSTEP_ATOMIC(unsigned, atomicInc, old >= value ? 0 : old + 1)
LOCKSTEP_ATOMIC(unsigned, atomicDec, old == 0 || old > value ? value : old - 1)
LOCKSTEP_ATOMIC_SCOPES(unsigned, atomicSub, (unsigned* address, unsigned value), atomicAdd(address, 0 - value))
LOCKSTEP_ATOMIC_SCOPES(int, atomicSub, (int* address, int value),
                       atomicAdd(address, static_cast<int>(0 - static_cast<unsigned>(value))))
LOCKSTEP_ATOMIC_WIDE()
LOCKSTEP_ATOMIC_WIDE(_block)
LOCKSTEP_ATOMIC_WIDE(_system)

// As on a GPU, each element is atomic by itself.
LOCKSTEP_ATOMIC_SCOPES(float2, atomicAdd, (float2 * address, float2 value),
                       {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)})
LOCKSTEP_ATOMIC_SCOPES(float4, atomicAdd, (float4 * address, float4 value),
                       {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                        atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)})

#undef LOCKSTEP_ATOMIC_WIDE
#undef LOCKSTEP_ATOMIC_INTEGER
#undef LOCKSTEP_ATOMIC_ORDER_AND_BITS
#undef LOCKSTEP_ATOMIC_COMPARE
#undef LOCKSTEP_ATOMIC_EXCHANGE
#undef LOCKSTEP_ATOMIC
#undef LOCKSTEP_ATOMIC_SCOPES

}  // namespace lockstep_cpu
