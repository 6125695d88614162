// Floating-point formats of 16 bits, in software. `Fraction` is 10 for half precision and 7 for bfloat16.
// Operations work on doubles, which are wide enough that rounding a second time changes no result.
#pragma once

#include <lockstep/cpu/arithmetic/float_bits.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

struct __half;
struct __nv_bfloat16;

namespace lockstep::detail::cpu {

template <int Fraction>
float widen(unsigned short bits) {
  if (Fraction == 7) return bit_cast<float>(static_cast<unsigned>(bits) << 16);
  const unsigned sign = (bits & 0x8000U) << 16;
  const unsigned magnitude = bits & 0x7fffU;
  if (magnitude >= 0x7c00) return bit_cast<float>(magnitude == 0x7c00 ? sign | 0x7f800000 : 0x7fffffff);
  const unsigned subnormal = bit_cast<unsigned>(static_cast<float>(magnitude) / (1 << 24));
  return bit_cast<float>(sign | (magnitude < 0x400 ? subnormal : (magnitude << 13) + ((127 - 15) << 23)));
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

inline double saturated(double x) { return float_extreme(float_extreme(x, 0.0, true), 1.0, false); }

/// A double that rounds to 16 bits as the integer `x` does.
template <class Integer>
double sticky_double(Integer x) {
  const Integer low = x & static_cast<Integer>(sizeof(Integer) == 8 ? 0xffff : 0);
  return sizeof(Integer) == 8 ? sticky_sum(static_cast<double>(x - low), static_cast<double>(low))
                              : static_cast<double>(x);
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
