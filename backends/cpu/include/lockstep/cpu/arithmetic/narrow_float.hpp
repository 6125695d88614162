// What the floats of 8, 6 and 4 bits share. CUDA gives them conversions and no arithmetic.
#pragma once

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cpu/arithmetic/bfloat16.hpp>
#include <lockstep/cpu/arithmetic/half.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

struct narrow_format {
  int fraction_bits;
  int least_exponent;
  unsigned largest;  ///< The code of the largest number.
  unsigned sign;

  /// Of a number. One that is too large gives `overflow`, with its sign.
  unsigned encode(double x, cudaRoundMode mode, unsigned overflow) const {
    const double magnitude = __builtin_fmin(__builtin_fabs(x), 1 << 20);
    const int exponent =
        greater_of(static_cast<int>(bit_cast<unsigned long long>(magnitude) >> 52) - 1023, least_exponent);
    const double scaled = magnitude * power_of_two(fraction_bits - exponent);
    // The significand's leading one, and a carry from rounding, add to the exponent field.
    const auto significand = static_cast<unsigned>(mode == cudaRoundZero ? scaled : __builtin_rint(scaled));
    const unsigned code = (static_cast<unsigned>(exponent - least_exponent) << fraction_bits) + significand;
    return (__builtin_signbit(x) ? sign : 0) | (code > largest ? overflow : code);
  }

  /// For a format without NaN, in which one becomes the largest number.
  unsigned char encode_finite(double x, cudaRoundMode mode) const {
    return static_cast<unsigned char>(__builtin_isnan(x) ? largest : encode(x, mode, largest));
  }

  /// Of a number. It ignores the bits above the sign.
  float decode(unsigned code) const {
    const auto field = static_cast<int>((code & (sign - 1)) >> fraction_bits);
    const unsigned significand = (code & ((1U << fraction_bits) - 1)) | (field != 0 ? 1U << fraction_bits : 0);
    const auto magnitude =
        static_cast<float>(significand * power_of_two(greater_of(field, 1) - 1 + least_exponent - fraction_bits));
    return (code & sign) != 0 ? -magnitude : magnitude;
  }

  static double power_of_two(int exponent) {
    return bit_cast<double>(static_cast<unsigned long long>(exponent + 1023) << 52);
  }
};

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists

/// From `__nv_cvt_double_to_KIND`, which takes `parameters` after its number, the conversions of the other types and of
/// pairs, whose halves are `bits` apart.
#define LOCKSTEP_NARROWINGS(kind, bits, parameters, arguments)                                                 \
  LOCKSTEP_NARROW_ONE(kind, float, float, x, parameters, arguments)                                            \
  LOCKSTEP_NARROW_ONE(kind, halfraw, __half_raw, lockstep::detail::cpu::widen<10>(x.x), parameters, arguments) \
  LOCKSTEP_NARROW_ONE(kind, bfloat16raw, __nv_bfloat16_raw, lockstep::detail::cpu::widen<7>(x.x), parameters,  \
                      arguments)                                                                               \
  LOCKSTEP_NARROW_PAIR(kind, bits, double, double, double2, parameters, arguments)                             \
  LOCKSTEP_NARROW_PAIR(kind, bits, float, float, float2, parameters, arguments)                                \
  LOCKSTEP_NARROW_PAIR(kind, bits, halfraw, __half_raw, __half2_raw, parameters, arguments)                    \
  LOCKSTEP_NARROW_PAIR(kind, bits, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, parameters, arguments)

#define LOCKSTEP_LIST(...) __VA_ARGS__

#define LOCKSTEP_NARROW_ONE(kind, name, T, value, parameters, arguments)            \
  inline unsigned char __nv_cvt_##name##_to_##kind(T x, LOCKSTEP_LIST parameters) { \
    return __nv_cvt_double_to_##kind(value, LOCKSTEP_LIST arguments);               \
  }

#define LOCKSTEP_NARROW_PAIR(kind, bits, name, One, T, parameters, arguments)                                      \
  inline __nv_##kind##x2_storage_t __nv_cvt_##name##2_to_##kind##x2(T x, LOCKSTEP_LIST parameters) {               \
    return static_cast<__nv_##kind##x2_storage_t>(__nv_cvt_##name##_to_##kind(One{x.x}, LOCKSTEP_LIST arguments) | \
                                                  __nv_cvt_##name##_to_##kind(One{x.y}, LOCKSTEP_LIST arguments)   \
                                                      << (bits));                                                  \
  }

/// From a `decode` that takes a code and a format.
#define LOCKSTEP_WIDENINGS(kind, bits, decode)                                                             \
  inline __half_raw __nv_cvt_##kind##_to_halfraw(unsigned char x, __nv_##kind##_interpretation_t format) { \
    return __float2half(decode(x, format));                                                                \
  }                                                                                                        \
  inline __half2_raw __nv_cvt_##kind##x2_to_halfraw2(__nv_##kind##x2_storage_t x,                          \
                                                     __nv_##kind##_interpretation_t format) {              \
    return __floats2half2_rn(decode(x, format), decode(x >> (bits), format));                              \
  }

#define LOCKSTEP_NARROW_INTEGER(One, T)              \
  explicit One(T x) : One(static_cast<double>(x)) {} \
  LOCKSTEP_NARROW_TO(T)

#define LOCKSTEP_NARROW_TO(T)                                                                                      \
  explicit operator T() const {                                                                                    \
    return lockstep::detail::cpu::to_integer<T>(static_cast<float>(*this), lockstep::detail::cpu::rounding::zero); \
  }

/// A type alone, in pairs and in fours. `encode` takes a double, and `decode` a code with any bits above it.
#define LOCKSTEP_NARROW_TYPES(One, Two, Four, kind, bits, encode, decode)                                         \
  struct One {                                                                                                    \
    __nv_##kind##_storage_t __x;                                                                                  \
    One() = default;                                                                                              \
    explicit One(double x) : __x(encode(x)) {}                                                                    \
    explicit One(float x) : One(static_cast<double>(x)) {}                                                        \
    explicit One(__half x) : One(__half2float(x)) {}                                                              \
    explicit One(__nv_bfloat16 x) : One(__bfloat162float(x)) {}                                                   \
    explicit operator __half() const { return __float2half(operator float()); }                                   \
    explicit operator float() const { return decode(__x); }                                                       \
    explicit operator double() const { return operator float(); }                                                 \
    explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }                        \
    explicit operator bool() const { return operator float() != 0; }                                              \
    LOCKSTEP_NARROW_INTEGER(One, short)                                                                           \
    LOCKSTEP_NARROW_INTEGER(One, unsigned short)                                                                  \
    LOCKSTEP_NARROW_INTEGER(One, int)                                                                             \
    LOCKSTEP_NARROW_INTEGER(One, unsigned)                                                                        \
    LOCKSTEP_NARROW_INTEGER(One, long)                                                                            \
    LOCKSTEP_NARROW_INTEGER(One, unsigned long)                                                                   \
    LOCKSTEP_NARROW_INTEGER(One, long long)                                                                       \
    LOCKSTEP_NARROW_INTEGER(One, unsigned long long)                                                              \
    LOCKSTEP_NARROW_TO(char)                                                                                      \
    LOCKSTEP_NARROW_TO(signed char)                                                                               \
    LOCKSTEP_NARROW_TO(unsigned char)                                                                             \
  };                                                                                                              \
  struct Two {                                                                                                    \
    __nv_##kind##x2_storage_t __x;                                                                                \
    Two() = default;                                                                                              \
    explicit Two(double2 x) : __x(static_cast<__nv_##kind##x2_storage_t>(encode(x.x) | encode(x.y) << (bits))) {} \
    explicit Two(float2 x) : Two(double2{x.x, x.y}) {}                                                            \
    explicit Two(__half2 x) : Two(__half22float2(x)) {}                                                           \
    explicit Two(__nv_bfloat162 x) : Two(__bfloat1622float2(x)) {}                                                \
    explicit operator __half2() const { return __float22half2_rn(operator float2()); }                            \
    explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); }                 \
    explicit operator float2() const { return float2{decode(__x), decode(__x >> (bits))}; }                       \
  };                                                                                                              \
  struct Four {                                                                                                   \
    __nv_##kind##x4_storage_t __x;                                                                                \
    Four() = default;                                                                                             \
    explicit Four(double4 x) : Four(Two(double2{x.x, x.y}), Two(double2{x.z, x.w})) {}                            \
    explicit Four(double4_16a x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                           \
    explicit Four(double4_32a x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                           \
    explicit Four(float4 x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                                \
    explicit Four(__half2 low, __half2 high) : Four(Two(low), Two(high)) {}                                       \
    explicit Four(__nv_bfloat162 low, __nv_bfloat162 high) : Four(Two(low), Two(high)) {}                         \
    explicit operator float4() const {                                                                            \
      return float4{decode(__x), decode(__x >> (bits)), decode(__x >> 2 * (bits)), decode(__x >> 3 * (bits))};    \
    }                                                                                                             \
                                                                                                                  \
   private:                                                                                                       \
    Four(Two low, Two high)                                                                                       \
        : __x(static_cast<__nv_##kind##x4_storage_t>(low.__x | static_cast<unsigned>(high.__x) << 2 * (bits))) {} \
  };

// NOLINTEND(bugprone-macro-parentheses)
