// Arithmetic that names its rounding. No operation here is fused with another.
#pragma once

#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

enum class operation { add, subtract, multiply, divide, root, fused };

/// Out of line, so that no other code can be moved to where the mode is changed.
__attribute__((const)) float operate_rounded(rounding mode, operation what, float a, float b,
                                             float c) __asm__("lockstep_round_float");
__attribute__((const)) double operate_rounded(rounding mode, operation what, double a, double b,
                                              double c) __asm__("lockstep_round_double");

template <class T>
__attribute__((always_inline)) inline T operate(operation what, T a, T b, T c) {
  constexpr bool single = sizeof(T) == 4;
  const auto x = static_cast<float>(a), y = static_cast<float>(b), z = static_cast<float>(c);
  switch (what) {
    case operation::add:
      return gpu_result(a) + gpu_result(b);
    case operation::subtract:
      return gpu_result(a) - gpu_result(b);
    case operation::multiply:
      return a * b;
    case operation::divide:
      return a / b;
    case operation::root:
      return single ? __builtin_sqrtf(x) : static_cast<T>(__builtin_sqrt(a));
    default:
      return single ? __builtin_fmaf(x, y, z) : static_cast<T>(__builtin_fma(a, b, c));
  }
}

template <class T>
__attribute__((always_inline)) inline T rounded(rounding mode, operation what, T a, T b = 0, T c = 0) {
  return gpu_result(mode == rounding::nearest ? operate(what, a, b, c) : operate_rounded(mode, what, a, b, c));
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists

#define LOCKSTEP_ROUNDED(suffix, mode, T, name, parameters, what, ...)                                   \
  inline T name##suffix parameters {                                                                     \
    return lockstep::detail::cpu::rounded<T>(mode, lockstep::detail::cpu::operation::what, __VA_ARGS__); \
  }

#define LOCKSTEP_OPERATIONS(T, prefix)                                             \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##add, (T a, T b), add, a, b)      \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##sub, (T a, T b), subtract, a, b) \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##mul, (T a, T b), multiply, a, b) \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##div, (T a, T b), divide, a, b)   \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##rcp, (T a), divide, 1, a)        \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, T, prefix##sqrt, (T a), root, a)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_OPERATIONS(float, __f)
LOCKSTEP_OPERATIONS(double, __d)
LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, float, __fmaf, (float a, float b, float c), fused, a, b, c)
LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, float, __fmaf_ieee, (float a, float b, float c), fused, a, b, c)
LOCKSTEP_ROUNDINGS(LOCKSTEP_ROUNDED, double, __fma, (double a, double b, double c), fused, a, b, c)

#undef LOCKSTEP_OPERATIONS
#undef LOCKSTEP_ROUNDED

/// No float's reciprocal root lies so near a tie that rounding twice changes it.
inline float __frsqrt_rn(float x) {
  return lockstep::detail::cpu::gpu_result(static_cast<float>(1 / __builtin_sqrt(x)));
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
