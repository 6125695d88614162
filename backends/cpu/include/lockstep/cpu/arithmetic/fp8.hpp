// The 8-bit floats E4M3 and E5M2, and the power of two E8M0.
#pragma once

#include <lockstep/cpu/arithmetic/narrow_float.hpp>

// Libraries test for these.
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;

using __nv_e8m0x2_storage_t = __nv_fp8x2_storage_t;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

inline narrow_format fp8_format(__nv_fp8_interpretation_t format) {
  return format == __NV_E4M3 ? narrow_format{3, -6, 0x7e, 0x80} : narrow_format{2, -14, 0x7b, 0x80};
}

inline float decode_fp8(unsigned code, __nv_fp8_interpretation_t format) {
  if ((code & 0x7f) <= fp8_format(format).largest) return fp8_format(format).decode(code);
  return bit_cast<float>(format == __NV_E5M2 && (code & 0x7f) == 0x7c ? (code & 0x80) << 24 | 0x7f800000 : 0x7fffffff);
}

inline float decode_e8m0(unsigned code) {
  code &= 0xff;
  return bit_cast<float>(code == 0xff ? 0x7fffffff : code == 0 ? 1U << 22 : code << 23);
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

/// Rounds to the nearest, and a tie to even. Without saturation an overflow is infinite, or NaN in E4M3, which has no
/// infinity.
inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                 __nv_fp8_interpretation_t format) {
  const lockstep::detail::cpu::narrow_format known = lockstep::detail::cpu::fp8_format(format);
  return static_cast<__nv_fp8_storage_t>(
      __builtin_isnan(x) ? 0x7f
                         : known.encode(x, cudaRoundNearest, known.largest + (saturation == __NV_SATFINITE ? 0 : 1)));
}

/// Of the magnitude, rounded up for `cudaRoundPosInf` and else down.
inline __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double x, __nv_saturation_t saturation, cudaRoundMode mode) {
  const auto bits = lockstep::detail::cpu::bit_cast<unsigned long long>(x);
  const int code =
      static_cast<int>(bits << 1 >> 53) - 1023 + 127 + (mode == cudaRoundPosInf && bits << 12 != 0 ? 1 : 0);
  return static_cast<__nv_fp8_storage_t>(lockstep::detail::cpu::lesser_of(
      lockstep::detail::cpu::greater_of(code, 0), saturation == __NV_SATFINITE && !__builtin_isnan(x) ? 0xfe : 0xff));
}

LOCKSTEP_NARROWINGS(fp8, 8, (__nv_saturation_t saturation, __nv_fp8_interpretation_t format), (saturation, format))
LOCKSTEP_NARROWINGS(e8m0, 8, (__nv_saturation_t saturation, cudaRoundMode mode), (saturation, mode))
LOCKSTEP_WIDENINGS(fp8, 8, lockstep::detail::cpu::decode_fp8)

inline __nv_fp8x2_storage_t __nv_cvt_bfloat162raw_to_e8m0x2(__nv_bfloat162_raw x, __nv_saturation_t saturation,
                                                            cudaRoundMode mode) {
  return __nv_cvt_bfloat16raw2_to_e8m0x2(x, saturation, mode);
}

inline __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return {static_cast<unsigned short>(
      lockstep::detail::cpu::bit_cast<unsigned>(lockstep::detail::cpu::decode_e8m0(x)) >> 16)};
}

inline __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return {__nv_cvt_e8m0_to_bf16raw(static_cast<__nv_fp8_storage_t>(x)).x,
          __nv_cvt_e8m0_to_bf16raw(static_cast<__nv_fp8_storage_t>(x >> 8)).x};
}

}  // namespace lockstep_cpu

// All of the constructors saturate.
#define LOCKSTEP_ENCODE(x) __nv_cvt_double_to_fp8(x, __NV_SATFINITE, LOCKSTEP_FORMAT)
#define LOCKSTEP_DECODE(code) lockstep::detail::cpu::decode_fp8(code, LOCKSTEP_FORMAT)
#define LOCKSTEP_FORMAT __NV_E4M3
LOCKSTEP_NARROW_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, fp8, 8, LOCKSTEP_ENCODE, LOCKSTEP_DECODE)
#undef LOCKSTEP_FORMAT
#define LOCKSTEP_FORMAT __NV_E5M2
LOCKSTEP_NARROW_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, fp8, 8, LOCKSTEP_ENCODE, LOCKSTEP_DECODE)
#undef LOCKSTEP_FORMAT
#undef LOCKSTEP_DECODE
#undef LOCKSTEP_ENCODE

#define LOCKSTEP_ENCODE(x) __nv_cvt_double_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf)
LOCKSTEP_NARROW_TYPES(__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0, fp8, 8, LOCKSTEP_ENCODE,
                      lockstep::detail::cpu::decode_e8m0)
#undef LOCKSTEP_ENCODE

LOCKSTEP_BOTH_SIDES_END
