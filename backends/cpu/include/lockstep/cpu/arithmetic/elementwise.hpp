// Arithmetic that processors have instructions for. In a compiled kernel each is one call, which the compiler turns
// into those instructions, in vectors or not. Elsewhere, and for a processor without them, it is the plain form here.
#pragma once

#include <lockstep/cpu/qualifiers.h>

#if defined(__CUDA__) && defined(__CUDA_ARCH__)
#define LOCKSTEP_ELEMENTWISE(name, ...) ::lockstep::detail::cpu::lockstep_elementwise_##name(__VA_ARGS__)
#else
#define LOCKSTEP_ELEMENTWISE(name, ...) ::lockstep::detail::cpu::plain::name(__VA_ARGS__)
#endif

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

extern "C" {
__attribute__((const)) float lockstep_elementwise_widen_half(unsigned bits) noexcept;
__attribute__((const)) unsigned lockstep_elementwise_narrow_half(float x) noexcept;
// Of the four bytes in each word.
__attribute__((const)) unsigned lockstep_elementwise_signed_dot(unsigned a, unsigned b) noexcept;
__attribute__((const)) unsigned lockstep_elementwise_unsigned_dot(unsigned a, unsigned b) noexcept;
// These are never fused or flushed.
__attribute__((const)) float lockstep_elementwise_sum(float a, float b) noexcept;
__attribute__((const)) float lockstep_elementwise_product(float a, float b) noexcept;
__attribute__((const)) float lockstep_elementwise_half_fma(float a, float b, float c) noexcept;
}

namespace plain {

/// In both directions, every NaN becomes the GPU's.
inline float widen_half(unsigned bits) {
  const unsigned sign = (bits & 0x8000U) << 16;
  const unsigned magnitude = bits & 0x7fffU;
  if (magnitude >= 0x7c00) return __builtin_bit_cast(float, magnitude == 0x7c00 ? sign | 0x7f800000 : 0x7fffffff);
  const auto subnormal = __builtin_bit_cast(unsigned, static_cast<float>(magnitude) / (1 << 24));
  return __builtin_bit_cast(float, sign | (magnitude < 0x400 ? subnormal : (magnitude << 13) + ((127 - 15) << 23)));
}

inline unsigned narrow_half(float x) {
  const auto bits = __builtin_bit_cast(unsigned, x);
  const unsigned size = bits & 0x7fffffff, exponent = size >> 23;
  // Below the least normal half, more bits go. Their leading one, and a carry from rounding, add to the exponent.
  const unsigned dropped = exponent >= 113 ? 13 : exponent > 100 ? 126 - exponent : 26;
  const unsigned whole = exponent >= 113 ? size - (112U << 23) : (size & 0x7fffff) | 0x800000;
  const unsigned kept = (whole + (1U << (dropped - 1)) - 1 + (whole >> dropped & 1)) >> dropped;
  return size > 0x7f800000 ? 0x7fff : (bits >> 16 & 0x8000) | (kept < 0x7c00 ? kept : 0x7c00);
}

inline unsigned dot_bytes(unsigned a, unsigned b, unsigned sign) {
  unsigned sum = 0;
  for (int at = 0; at < 32; at += 8) sum += (((a >> at & 255) ^ sign) - sign) * (((b >> at & 255) ^ sign) - sign);
  return sum;
}

inline unsigned signed_dot(unsigned a, unsigned b) { return dot_bytes(a, b, 128); }
inline unsigned unsigned_dot(unsigned a, unsigned b) { return dot_bytes(a, b, 0); }

inline float sum(float a, float b) { return a + b; }
inline float product(float a, float b) { return a * b; }

/// Of three halves: a float that rounds to a half as the exact result would. If it is inexact, its last bit is set.
inline float half_fma(float a, float b, float c) {
  const float exact = a * b, total = exact + c, c_part = total - exact;
  const float error = (exact - (total - c_part)) + (c - c_part);
  const auto bits = __builtin_bit_cast(unsigned, total);
  const unsigned odd = (bits - ((bits ^ __builtin_bit_cast(unsigned, error)) >> 31)) | 1;
  return __builtin_bit_cast(float, __builtin_islessgreater(error, 0.0F) ? odd : bits);
}

}  // namespace plain
}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
