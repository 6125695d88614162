// CUDA's atomic functions. They are overloads, not templates, so that arguments convert as they do under nvcc.
#pragma once

#include <type_traits>

#include <lockstep/cpu/arithmetic/float_bits.hpp>
#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// The types that the 128-bit atomics take.
template <class T>
using wide_atomic =
    typename std::enable_if<sizeof(T) == 16 && alignof(T) >= 16 && std::is_trivially_copyable<T>::value, T>::type;

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists

/// Defines `name` and its forms for a block and for the system: on a CPU, one scope serves for all three.
#define LOCKSTEP_ATOMIC_SCOPES(T, name, parameters, ...)   \
  inline T name parameters { return __VA_ARGS__; }         \
  inline T name##_block parameters { return __VA_ARGS__; } \
  inline T name##_system parameters { return __VA_ARGS__; }

#define LOCKSTEP_ATOMIC(T, name, operation)               \
  LOCKSTEP_ATOMIC_SCOPES(T, name, (T * address, T value), \
                         lockstep::detail::cpu::step::operation(address, value, lockstep::detail::cpu::plain_order))

#define LOCKSTEP_ATOMIC_COMPARE(T)                      \
  LOCKSTEP_ATOMIC_SCOPES(                               \
      T, atomicCAS, (T * address, T expected, T value), \
      lockstep::detail::cpu::step::atomic_compare(address, expected, value, lockstep::detail::cpu::plain_order))

#define LOCKSTEP_ATOMIC_ORDER_AND_BITS(T)   \
  LOCKSTEP_ATOMIC(T, atomicMin, atomic_min) \
  LOCKSTEP_ATOMIC(T, atomicMax, atomic_max) \
  LOCKSTEP_ATOMIC(T, atomicAnd, atomic_and) \
  LOCKSTEP_ATOMIC(T, atomicOr, atomic_or)   \
  LOCKSTEP_ATOMIC(T, atomicXor, atomic_xor)

#define LOCKSTEP_ATOMIC_INTEGER(T)                \
  LOCKSTEP_ATOMIC(T, atomicAdd, atomic_add)       \
  LOCKSTEP_ATOMIC(T, atomicExch, atomic_exchange) \
  LOCKSTEP_ATOMIC_COMPARE(T)                      \
  LOCKSTEP_ATOMIC_ORDER_AND_BITS(T)

#define LOCKSTEP_ATOMIC_WIDE(scope)                                                                                 \
  template <class T>                                                                                                \
  lockstep::detail::cpu::wide_atomic<T> atomicCAS##scope(T* address, T expected, T value) {                         \
    namespace cpu = lockstep::detail::cpu;                                                                          \
    return cpu::bit_cast<T>(                                                                                        \
        cpu::step::wide_compare(address, cpu::bit_cast<__uint128_t>(expected), cpu::bit_cast<__uint128_t>(value))); \
  }                                                                                                                 \
  template <class T>                                                                                                \
  lockstep::detail::cpu::wide_atomic<T> atomicExch##scope(T* address, T value) {                                    \
    namespace cpu = lockstep::detail::cpu;                                                                          \
    return cpu::bit_cast<T>(cpu::step::wide_exchange(address, cpu::bit_cast<__uint128_t>(value)));                  \
  }

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_ATOMIC_INTEGER(int)
LOCKSTEP_ATOMIC_INTEGER(unsigned)
LOCKSTEP_ATOMIC_INTEGER(unsigned long long)
LOCKSTEP_ATOMIC_ORDER_AND_BITS(long long)
LOCKSTEP_ATOMIC_COMPARE(unsigned short)
LOCKSTEP_ATOMIC(float, atomicExch, atomic_exchange)
LOCKSTEP_ATOMIC(float, atomicAdd, atomic_add)
LOCKSTEP_ATOMIC(double, atomicAdd, atomic_add)
LOCKSTEP_ATOMIC_SCOPES(unsigned, atomicInc, (unsigned* address, unsigned most),
                       lockstep::detail::cpu::step::atomic_increment(address, most))
LOCKSTEP_ATOMIC_SCOPES(unsigned, atomicDec, (unsigned* address, unsigned most),
                       lockstep::detail::cpu::step::atomic_decrement(address, most))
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
#undef LOCKSTEP_ATOMIC
#undef LOCKSTEP_ATOMIC_SCOPES

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
