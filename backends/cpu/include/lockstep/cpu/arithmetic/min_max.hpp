// CUDA's global min and max.
#pragma once

#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

/// For a function whose name host code may define too, as it can where nvcc is not the compiler. As a template, it
/// gives way to a plain function with the same parameters, and is still preferred to a generic one such as `std::min`.
#define LOCKSTEP_YIELDING \
  template <int = 0>      \
  inline

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

// The parentheses keep out macros of the same names.
#define LOCKSTEP_INTEGER_EXTREMES(least, greatest, T, A, B)                                      \
  LOCKSTEP_YIELDING T(least)(A a, B b) { return static_cast<T>(b) < static_cast<T>(a) ? b : a; } \
  LOCKSTEP_YIELDING T(greatest)(A a, B b) { return static_cast<T>(a) < static_cast<T>(b) ? b : a; }

#define LOCKSTEP_FLOAT_EXTREMES(least, greatest, T, A, B)                                               \
  LOCKSTEP_YIELDING T(least)(A a, B b) { return lockstep::detail::cpu::float_extreme<T>(a, b, false); } \
  LOCKSTEP_YIELDING T(greatest)(A a, B b) { return lockstep::detail::cpu::float_extreme<T>(a, b, true); }

/// Where the two types are mixed, `Common` wins.
#define LOCKSTEP_EXTREMES(define, T, Common)                                                             \
  define(min, max, T, T, T) define(min, max, Common, Common, Common) define(min, max, Common, T, Common) \
      define(min, max, Common, Common, T)

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_EXTREMES(LOCKSTEP_INTEGER_EXTREMES, int, unsigned)
LOCKSTEP_EXTREMES(LOCKSTEP_INTEGER_EXTREMES, long, unsigned long)
LOCKSTEP_EXTREMES(LOCKSTEP_INTEGER_EXTREMES, long long, unsigned long long)
LOCKSTEP_EXTREMES(LOCKSTEP_FLOAT_EXTREMES, float, double)
LOCKSTEP_INTEGER_EXTREMES(umin, umax, unsigned, unsigned, unsigned)
LOCKSTEP_INTEGER_EXTREMES(llmin, llmax, long long, long long, long long)
LOCKSTEP_INTEGER_EXTREMES(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)

#undef LOCKSTEP_EXTREMES
#undef LOCKSTEP_FLOAT_EXTREMES
#undef LOCKSTEP_INTEGER_EXTREMES

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
