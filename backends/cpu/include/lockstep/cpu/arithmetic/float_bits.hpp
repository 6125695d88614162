// What the floating-point intrinsics share: bit patterns, the GPU's NaNs and the rounding modes.
#pragma once

#include <lockstep/cpu/qualifiers.hpp>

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
