// Floating-point formats of 16 bits. `Fraction` is 10 for half precision and 7 for bfloat16.
// Operations work on floats or doubles, which are wide enough that rounding a second time changes no result.
#pragma once

#include <lockstep/cpu/arithmetic/elementwise.hpp>
#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

struct __half;
struct __nv_bfloat16;

namespace lockstep::detail::cpu {

template <int Fraction>
float widen(unsigned short bits) {
  if (Fraction == 7) return bit_cast<float>(static_cast<unsigned>(bits) << 16);
  return LOCKSTEP_ELEMENTWISE(widen_half, bits);
}

/// Every NaN becomes the GPU's.
template <int Fraction>
unsigned short narrow(double x, rounding mode = rounding::nearest) {
  using word = unsigned long long;
  constexpr word infinity = 0x7fff >> Fraction << Fraction;
  constexpr int bias = (1 << (14 - Fraction)) - 1;
  const word sign = bit_cast<word>(x) >> 63 << 15;
  const word magnitude = bit_cast<word>(x) << 1 >> 1;
  if (magnitude >= 0x7ffULL << 52) {
    return static_cast<unsigned short>(magnitude << 12 == 0 ? sign | infinity : 0x7fff);
  }

  // Cut the significand. Its leading one, and a carry from rounding, add to the exponent field.
  const int exponent = static_cast<int>(magnitude >> 52) - 1023 + bias;
  const word significand = magnitude << 12 >> 12 | (magnitude >> 52 != 0 ? 1ULL << 52 : 0);
  const int dropped = lesser_of(52 - Fraction + greater_of(1 - exponent, 0), 63);
  word kept = (static_cast<word>(greater_of(exponent - 1, 0)) << Fraction) + (significand >> dropped);
  const word rest = significand << (64 - dropped);

  const bool outward = mode == (sign != 0 ? rounding::down : rounding::up);
  if (mode == rounding::nearest ? (rest | (kept & 1)) > 1ULL << 63 : outward && rest != 0) ++kept;
  return static_cast<unsigned short>(sign |
                                     lesser_of(kept, mode == rounding::nearest || outward ? infinity : infinity - 1));
}

template <int Fraction>
unsigned short narrow(float x) {
  if (Fraction == 10) return static_cast<unsigned short>(LOCKSTEP_ELEMENTWISE(narrow_half, x));
  const auto bits = bit_cast<unsigned>(x);
  return static_cast<unsigned short>(bits << 1 > 0xff000000 ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

template <int Fraction>
unsigned short narrow(float x, rounding mode) {
  return mode == rounding::nearest ? narrow<Fraction>(x) : narrow<Fraction>(double{x}, mode);
}

/// Only the conversion from a double keeps a NaN's sign and the start of its payload.
template <int Fraction>
unsigned short narrow_double(double x) {
  const auto bits = bit_cast<unsigned long long>(gpu_result(x));
  if (!__builtin_isnan(x)) return narrow<Fraction>(x);
  return static_cast<unsigned short>(bits >> 63 << 15 | (bits >> (52 - Fraction) & 0x7fff));
}

/// a + b, rounded to the neighbour with an odd last bit if it is inexact. That rounds again as the exact sum would.
inline double sticky_sum(double a, double b) {
  const double sum = gpu_result(a + b);
  const double b_part = gpu_result(sum - a);
  const double error = gpu_result(a - gpu_result(sum - b_part)) + gpu_result(b - b_part);
  if (error == 0 || __builtin_isnan(error)) return sum;
  return bit_cast<double>((bit_cast<unsigned long long>(sum) - ((error < 0) != (sum < 0) ? 1 : 0)) | 1);
}

/// A number that rounds to 16 bits as a * b + c does.
inline float sticky_fma(std::integral_constant<int, 10> /*half*/, float a, float b, float c) {
  return LOCKSTEP_ELEMENTWISE(half_fma, a, b, c);
}

inline double sticky_fma(std::integral_constant<int, 7> /*bfloat16*/, float a, float b, float c) {
  return sticky_sum(double{a} * b, c);
}

inline float negated(float x) { return bit_cast<float>(bit_cast<unsigned>(x) ^ 0x80000000); }

template <class Real>
Real saturated(Real x) {
  return float_extreme<Real>(float_extreme<Real>(x, 0, true), 1, false);
}

/// A double that rounds to 16 bits as the integer `x` does.
template <class Integer>
double sticky_double(Integer x) {
  const Integer low = x & static_cast<Integer>(sizeof(Integer) == 8 ? 0xffff : 0);
  return sizeof(Integer) == 8 ? sticky_sum(static_cast<double>(x - low), static_cast<double>(low))
                              : static_cast<double>(x);
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
