// PTX's floating-point formats of 16 and 8 bits, which are passed as their bits.
#include "ptx_halves.hpp"

#include <lockstep/cpu/arithmetic/small_float.hpp>

namespace lockstep::detail::cpu {

extern "C" {

/// A NaN keeps its sign and payload.
float lockstep_ptx_widen(unsigned bits, unsigned is_bfloat) noexcept {
  const auto half = static_cast<unsigned short>(bits);
  if (is_bfloat != 0) return widen<7>(half);
  return (half & 0x7c00) == 0x7c00 ? bit_cast<float>(bits >> 15 << 31 | 0x7f800000 | bits << 13) : widen<10>(half);
}

unsigned lockstep_ptx_narrow(double x, unsigned is_bfloat, rounding mode) noexcept {
  return is_bfloat != 0 ? narrow<7>(x, mode) : narrow<10>(x, mode);
}

/// A double that rounds to 16 bits as the exact result would.
double lockstep_ptx_sticky_fma(float a, float b, float c) noexcept { return sticky_sum(double{a} * b, c); }

/// `order` is one of `__ATOMIC_RELAXED` and its kin. Returns the old value.
unsigned lockstep_ptx_update_half(unsigned short* address, unsigned bits, unsigned is_bfloat, half_update how,
                                  int order) noexcept {
  const float b = lockstep_ptx_widen(bits, is_bfloat);
  unsigned short old = __atomic_load_n(address, __ATOMIC_RELAXED), updated = 0;
  do {
    const float a = lockstep_ptx_widen(old, is_bfloat);
    const float result = how == half_update::sum ? a + b : float_extreme(a, b, how == half_update::greatest);
    updated = static_cast<unsigned short>(lockstep_ptx_narrow(result, is_bfloat, rounding::nearest));
  } while (!__atomic_compare_exchange_n(address, &old, updated, false, order, __ATOMIC_RELAXED));
  return old;
}

/// To the nearest finite number of e5m2, or else of e4m3.
unsigned lockstep_ptx_float_to_fp8(float x, unsigned is_e5m2) noexcept {
  if (__builtin_isnan(x)) return 0x7f;
  const unsigned dropped = is_e5m2 != 0 ? 21 : 20, bias = is_e5m2 != 0 ? 15 : 7, largest = is_e5m2 != 0 ? 0x7b : 0x7e;
  const unsigned magnitude = bit_cast<unsigned>(x) & 0x7fffffff, least_normal = (128 - bias) << 23;
  // The last place of this number is that of a subnormal, so adding it rounds to one.
  const unsigned aligner = least_normal + (dropped << 23);
  const unsigned subnormal = bit_cast<unsigned>(bit_cast<float>(magnitude) + bit_cast<float>(aligner)) - aligner;
  const unsigned rebiased = magnitude - ((127 - bias) << 23);
  const unsigned normal = (rebiased + (1U << (dropped - 1)) - 1 + (rebiased >> dropped & 1)) >> dropped;
  return (bit_cast<unsigned>(x) >> 24 & 0x80) | (magnitude < least_normal ? subnormal
                                                 : normal < largest       ? normal
                                                                          : largest);
}

float lockstep_ptx_fp8_to_float(unsigned bits, unsigned is_e5m2) noexcept {
  if (is_e5m2 != 0) return lockstep_ptx_widen(bits << 8, 0);
  if ((bits & 0x7f) == 0x7f) return __builtin_nanf("");
  // With its fields where a half's end, it is 2^8 too small.
  return 256 * lockstep_ptx_widen((bits & 0x80) << 8 | (bits & 0x7f) << 7, 0);
}
}

}  // namespace lockstep::detail::cpu
