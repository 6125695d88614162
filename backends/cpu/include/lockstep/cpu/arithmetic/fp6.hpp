// The 6-bit floats E2M3 and E3M2.
#pragma once

#include <lockstep/cpu/arithmetic/fp8.hpp>

// Libraries test for these.
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__

using __nv_fp6_storage_t = unsigned char;
using __nv_fp6x2_storage_t = unsigned short;
using __nv_fp6x4_storage_t = unsigned;

enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

inline narrow_format fp6_format(__nv_fp6_interpretation_t format) {
  return format == __NV_E2M3 ? narrow_format{3, 0, 0x1f, 0x20} : narrow_format{2, -2, 0x1f, 0x20};
}

inline float decode_fp6(unsigned code, __nv_fp6_interpretation_t format) { return fp6_format(format).decode(code); }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline __nv_fp6_storage_t __nv_cvt_double_to_fp6(double x, __nv_fp6_interpretation_t format, cudaRoundMode mode) {
  return lockstep::detail::cpu::fp6_format(format).encode_finite(x, mode);
}

LOCKSTEP_NARROWINGS(fp6, 8, (__nv_fp6_interpretation_t format, cudaRoundMode mode), (format, mode))
LOCKSTEP_WIDENINGS(fp6, 8, lockstep::detail::cpu::decode_fp6)

}  // namespace lockstep_cpu

#define LOCKSTEP_ENCODE(x) __nv_cvt_double_to_fp6(x, __NV_E2M3, cudaRoundNearest)
#define LOCKSTEP_DECODE(code) lockstep::detail::cpu::decode_fp6(code, __NV_E2M3)
LOCKSTEP_NARROW_TYPES(__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3, fp6, 8, LOCKSTEP_ENCODE, LOCKSTEP_DECODE)
#undef LOCKSTEP_DECODE
#undef LOCKSTEP_ENCODE

#define LOCKSTEP_ENCODE(x) __nv_cvt_double_to_fp6(x, __NV_E3M2, cudaRoundNearest)
#define LOCKSTEP_DECODE(code) lockstep::detail::cpu::decode_fp6(code, __NV_E3M2)
LOCKSTEP_NARROW_TYPES(__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2, fp6, 8, LOCKSTEP_ENCODE, LOCKSTEP_DECODE)
#undef LOCKSTEP_DECODE
#undef LOCKSTEP_ENCODE

LOCKSTEP_BOTH_SIDES_END
