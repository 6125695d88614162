// The 8-bit floats E4M3 and E5M2, alone, in pairs and in fours. CUDA gives them conversions and no arithmetic.
#pragma once

#include <lockstep/cpu/arithmetic/bfloat16.hpp>
#include <lockstep/cpu/arithmetic/half.hpp>

// Libraries test for these.
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

inline namespace lockstep_cpu {

/// Rounds to the nearest, and a tie to even. Without saturation an overflow is infinite, or NaN in E4M3, which has no
/// infinity.
inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                 __nv_fp8_interpretation_t format) {
  if (__builtin_isnan(x)) return 0x7f;
  const int fraction = format == __NV_E4M3 ? 3 : 2;
  const int least_exponent = format == __NV_E4M3 ? -6 : -14;
  const int largest = format == __NV_E4M3 ? 0x7e : 0x7b;
  const double magnitude = __builtin_fmin(__builtin_fabs(x), 1 << 20);
  const int exponent = ::max(__builtin_ilogb(magnitude), least_exponent);
  // The significand's leading one, and a carry from rounding, add to the exponent field.
  const auto significand = static_cast<int>(__builtin_rint(__builtin_scalbn(magnitude, fraction - exponent)));
  const int code = ((exponent - least_exponent) << fraction) + significand;
  return static_cast<__nv_fp8_storage_t>((__builtin_signbit(x) ? 0x80 : 0) |
                                         ::min(code, saturation == __NV_SATFINITE ? largest : largest + 1));
}

inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
  if ((x & 0x7f) > (format == __NV_E4M3 ? 0x7e : 0x7c)) return {0x7fff};
  if (format == __NV_E5M2) return {static_cast<unsigned short>(x << 8)};
  // With its fields where a half's end, it is 2^8 too small.
  const auto aligned = static_cast<unsigned short>((x & 0x80) << 8 | (x & 0x7f) << 7);
  return {lockstep::detail::cpu::narrow<10>(256 * lockstep::detail::cpu::widen<10>(aligned))};
}

inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t format) {
  return {__nv_cvt_fp8_to_halfraw(static_cast<__nv_fp8_storage_t>(x), format).x,
          __nv_cvt_fp8_to_halfraw(static_cast<__nv_fp8_storage_t>(x >> 8), format).x};
}

#define LOCKSTEP_ONE_TO_FP8(name, T, value)                                              \
  inline __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(T x, __nv_saturation_t saturation,  \
                                                     __nv_fp8_interpretation_t format) { \
    return __nv_cvt_double_to_fp8(value, saturation, format);                            \
  }
#define LOCKSTEP_PAIR_TO_FP8(name, T)                                                                   \
  inline __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(T x, __nv_saturation_t saturation,            \
                                                          __nv_fp8_interpretation_t format) {           \
    return static_cast<__nv_fp8x2_storage_t>(__nv_cvt_##name##_to_fp8({x.x}, saturation, format) |      \
                                             __nv_cvt_##name##_to_fp8({x.y}, saturation, format) << 8); \
  }
LOCKSTEP_ONE_TO_FP8(float, float, x)
LOCKSTEP_ONE_TO_FP8(halfraw, __half_raw, lockstep::detail::cpu::widen<10>(x.x))
LOCKSTEP_ONE_TO_FP8(bfloat16raw, __nv_bfloat16_raw, lockstep::detail::cpu::widen<7>(x.x))
LOCKSTEP_PAIR_TO_FP8(double, double2)
LOCKSTEP_PAIR_TO_FP8(float, float2)
LOCKSTEP_PAIR_TO_FP8(halfraw, __half2_raw)
LOCKSTEP_PAIR_TO_FP8(bfloat16raw, __nv_bfloat162_raw)
#undef LOCKSTEP_ONE_TO_FP8
#undef LOCKSTEP_PAIR_TO_FP8

}  // namespace lockstep_cpu

// Every value is exact as a half, which converts onwards. All of the constructors saturate.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define LOCKSTEP_FP8_INTEGER(One, T)                 \
  explicit One(T x) : One(static_cast<double>(x)) {} \
  LOCKSTEP_FP8_TO(T)

#define LOCKSTEP_FP8_TO(T)                                                                                         \
  explicit operator T() const {                                                                                    \
    return lockstep::detail::cpu::to_integer<T>(static_cast<float>(*this), lockstep::detail::cpu::rounding::zero); \
  }

#define LOCKSTEP_FP8_TYPES(One, Two, Four, format)                                                              \
  struct One {                                                                                                  \
    __nv_fp8_storage_t __x;                                                                                     \
    One() = default;                                                                                            \
    explicit One(double x) : __x(__nv_cvt_double_to_fp8(x, __NV_SATFINITE, format)) {}                          \
    explicit One(float x) : One(static_cast<double>(x)) {}                                                      \
    explicit One(__half x) : One(__half2float(x)) {}                                                            \
    explicit One(__nv_bfloat16 x) : One(__bfloat162float(x)) {}                                                 \
    explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); }                           \
    explicit operator float() const { return __half2float(operator __half()); }                                 \
    explicit operator double() const { return operator float(); }                                               \
    explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }                      \
    explicit operator bool() const { return (__x & 0x7f) != 0; }                                                \
    LOCKSTEP_FP8_INTEGER(One, short)                                                                            \
    LOCKSTEP_FP8_INTEGER(One, unsigned short)                                                                   \
    LOCKSTEP_FP8_INTEGER(One, int)                                                                              \
    LOCKSTEP_FP8_INTEGER(One, unsigned)                                                                         \
    LOCKSTEP_FP8_INTEGER(One, long)                                                                             \
    LOCKSTEP_FP8_INTEGER(One, unsigned long)                                                                    \
    LOCKSTEP_FP8_INTEGER(One, long long)                                                                        \
    LOCKSTEP_FP8_INTEGER(One, unsigned long long)                                                               \
    LOCKSTEP_FP8_TO(char)                                                                                       \
    LOCKSTEP_FP8_TO(signed char)                                                                                \
    LOCKSTEP_FP8_TO(unsigned char)                                                                              \
  };                                                                                                            \
  struct Two {                                                                                                  \
    __nv_fp8x2_storage_t __x;                                                                                   \
    Two() = default;                                                                                            \
    explicit Two(double2 x) : __x(__nv_cvt_double2_to_fp8x2(x, __NV_SATFINITE, format)) {}                      \
    explicit Two(float2 x) : Two(double2{x.x, x.y}) {}                                                          \
    explicit Two(__half2 x) : Two(__half22float2(x)) {}                                                         \
    explicit Two(__nv_bfloat162 x) : Two(__bfloat1622float2(x)) {}                                              \
    explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); }                       \
    explicit operator float2() const { return __half22float2(operator __half2()); }                             \
  };                                                                                                            \
  struct Four {                                                                                                 \
    __nv_fp8x4_storage_t __x;                                                                                   \
    Four() = default;                                                                                           \
    explicit Four(double4 x) : Four(Two(double2{x.x, x.y}), Two(double2{x.z, x.w})) {}                          \
    explicit Four(double4_16a x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                         \
    explicit Four(double4_32a x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                         \
    explicit Four(float4 x) : Four(double4{x.x, x.y, x.z, x.w}) {}                                              \
    explicit Four(__half2 low, __half2 high) : Four(Two(low), Two(high)) {}                                     \
    explicit Four(__nv_bfloat162 low, __nv_bfloat162 high) : Four(Two(low), Two(high)) {}                       \
    explicit operator float4() const {                                                                          \
      const float2 low = pair_at(0), high = pair_at(16);                                                        \
      return float4{low.x, low.y, high.x, high.y};                                                              \
    }                                                                                                           \
                                                                                                                \
   private:                                                                                                     \
    Four(Two low, Two high) : __x(low.__x | static_cast<unsigned>(high.__x) << 16) {}                           \
    float2 pair_at(int bit) const {                                                                             \
      return __half22float2(__nv_cvt_fp8x2_to_halfraw2(static_cast<__nv_fp8x2_storage_t>(__x >> bit), format)); \
    }                                                                                                           \
  };
// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_FP8_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
LOCKSTEP_FP8_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)

#undef LOCKSTEP_FP8_TYPES
#undef LOCKSTEP_FP8_INTEGER
#undef LOCKSTEP_FP8_TO
