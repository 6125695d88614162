// What the floating-point intrinsics share: bit patterns, the GPU's NaNs, the rounding modes and extremes.
#pragma once

#include <type_traits>

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

template <class To, class From>
constexpr To bit_cast(const From& value) {
  return __builtin_bit_cast(To, value);
}

/// In the order of x86's rounding control field.
enum class rounding { nearest, down, up, zero };

// `gpu_result(x)` is x, with a NaN as the GPU's arithmetic would give it. As it works on the bits, it also keeps the
// compiler from fusing what made x with what uses it; and unlike an asm or a branch, it vectorises.

inline float gpu_result(float x) {
  const auto bits = bit_cast<unsigned>(x);
  const unsigned if_nan = 0 - ((0x7f800000 - (bits & 0x7fffffff)) >> 31);
  return bit_cast<float>((bits & ~if_nan) | if_nan >> 1);
}

inline double gpu_result(double x) {
  const auto bits = bit_cast<unsigned long long>(x);
  const unsigned long long is_nan = ((0x7ffULL << 52) - (bits << 1 >> 1)) >> 63;
  return bit_cast<double>(bits | is_nan << 51);
}

inline double round_to_whole(double x, rounding mode) {
  return mode == rounding::nearest ? __builtin_rint(x)
         : mode == rounding::down  ? __builtin_floor(x)
         : mode == rounding::up    ? __builtin_ceil(x)
                                   : __builtin_trunc(x);
}

/// Saturates. A NaN gives zero, but only the top bit where either type has 64 bits.
template <class Integer, class Float>
Integer to_integer(Float x, rounding mode) {
  using Unsigned = typename std::make_unsigned<Integer>::type;
  constexpr auto top_bit = static_cast<Unsigned>(Unsigned{1} << (8 * sizeof(Integer) - 1));
  constexpr auto least = static_cast<Integer>(std::is_signed<Integer>::value ? top_bit : 0);
  constexpr double past_most = static_cast<double>(least) + 2 * static_cast<double>(top_bit);
  if (__builtin_isnan(x)) return static_cast<Integer>(sizeof(Integer) == 8 || sizeof(Float) == 8 ? top_bit : 0);
  const double whole = mode == rounding::zero ? x : round_to_whole(x, mode);  // The cast truncates.
  if (whole <= static_cast<double>(least)) return least;
  return static_cast<Integer>(whole >= past_most ? static_cast<Integer>(~least) : static_cast<Integer>(whole));
}

/// A NaN loses to a number, and -0 is less than +0.
template <class T>
T float_extreme(T a, T b, bool greatest) {
  using Bits = typename std::conditional<sizeof(T) == 4, unsigned, unsigned long long>::type;
  const T x = __builtin_isnan(a) ? b : a;
  const T y = __builtin_isnan(b) ? x : b;
  // These break a tie in opposite ways, so they differ only in the sign of a zero.
  const auto one = bit_cast<Bits>((greatest ? y > x : y < x) ? y : x);
  const auto other = bit_cast<Bits>((greatest ? x > y : x < y) ? x : y);
  return gpu_result(bit_cast<T>(greatest ? one & other : one | other));
}

template <class Integer>
Integer lesser_of(Integer a, Integer b) {
  return b < a ? b : a;
}

template <class Integer>
Integer greater_of(Integer a, Integer b) {
  return a < b ? b : a;
}

}  // namespace lockstep::detail::cpu

// clang-format off
/// Expands `define(suffix, mode, ...)` for each rounding.
#define LOCKSTEP_ROUNDINGS(define, ...)                              \
  define(_rn, lockstep::detail::cpu::rounding::nearest, __VA_ARGS__) \
  define(_rz, lockstep::detail::cpu::rounding::zero, __VA_ARGS__)    \
  define(_ru, lockstep::detail::cpu::rounding::up, __VA_ARGS__)      \
  define(_rd, lockstep::detail::cpu::rounding::down, __VA_ARGS__)
// clang-format on

LOCKSTEP_BOTH_SIDES_END
