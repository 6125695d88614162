// Conversions that name their rounding, and reinterpretations. Unlike a cast, each is defined for every argument.
#pragma once

#include <type_traits>

#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Whether `rounded` is further from zero than `exact` (1), nearer (-1), or neither.
inline int excess(double rounded, double exact) {
  return (__builtin_fabs(rounded) > __builtin_fabs(exact) ? 1 : 0) -
         (__builtin_fabs(rounded) < __builtin_fabs(exact) ? 1 : 0);
}

template <class Integer, class = typename std::enable_if<std::is_integral<Integer>::value>::type>
int excess(double rounded, Integer exact) {
  if (__builtin_fabs(rounded) >= 18446744073709551616.0) return 1;
  const auto size = static_cast<unsigned long long>(__builtin_fabs(rounded));
  const unsigned long long wanted =
      exact > 0 ? static_cast<unsigned long long>(exact) : 0 - static_cast<unsigned long long>(exact);
  return (size > wanted ? 1 : 0) - (size < wanted ? 1 : 0);
}

/// Rounds to nearest, and takes one step back if that was the wrong way.
template <class Float, class Source>
Float to_float(Source x, rounding mode) {
  const auto nearest = static_cast<Float>(x);
  if (mode == rounding::nearest) return nearest;
  const bool outward = mode == (x > 0 ? rounding::up : rounding::down);
  const bool too_large = excess(nearest, x) > 0;
  const bool too_small = excess(nearest, x) < 0;
  using Bits = typename std::conditional<sizeof(Float) == 4, unsigned, unsigned long long>::type;
  return bit_cast<Float>(bit_cast<Bits>(nearest) + (outward && too_small ? 1 : 0) - (!outward && too_large ? 1 : 0));
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#define LOCKSTEP_CONVERT(suffix, mode, name, convert, To, From) \
  inline To name##suffix(From x) { return lockstep::detail::cpu::convert<To>(x, mode); }

#define LOCKSTEP_REINTERPRET(name, To, From) \
  inline To name(From x) { return lockstep::detail::cpu::bit_cast<To>(x); }

// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __float2int, to_integer, int, float)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __float2uint, to_integer, unsigned, float)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __float2ll, to_integer, long long, float)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __float2ull, to_integer, unsigned long long, float)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __double2int, to_integer, int, double)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __double2uint, to_integer, unsigned, double)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __double2ll, to_integer, long long, double)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __double2ull, to_integer, unsigned long long, double)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __int2float, to_float, float, int)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __uint2float, to_float, float, unsigned)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __ll2float, to_float, float, long long)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __ull2float, to_float, float, unsigned long long)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __double2float, to_float, float, double)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __ll2double, to_float, double, long long)
LOCKSTEP_ROUNDINGS(LOCKSTEP_CONVERT, __ull2double, to_float, double, unsigned long long)

inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }

LOCKSTEP_REINTERPRET(__float_as_int, int, float)
LOCKSTEP_REINTERPRET(__float_as_uint, unsigned, float)
LOCKSTEP_REINTERPRET(__int_as_float, float, int)
LOCKSTEP_REINTERPRET(__uint_as_float, float, unsigned)
LOCKSTEP_REINTERPRET(__double_as_longlong, long long, double)
LOCKSTEP_REINTERPRET(__longlong_as_double, double, long long)

#undef LOCKSTEP_REINTERPRET
#undef LOCKSTEP_CONVERT

inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }

inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(high * (1LL << 32) + static_cast<unsigned>(low));
}

/// Clamps to [+0, 1]. A NaN gives zero.
inline float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
