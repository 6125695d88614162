// The 4-bit float E2M1.
#pragma once

#include <lockstep/cpu/arithmetic/fp6.hpp>

// Libraries test for these.
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__

using __nv_fp4_storage_t = unsigned char;
using __nv_fp4x2_storage_t = unsigned char;
using __nv_fp4x4_storage_t = unsigned short;

enum __nv_fp4_interpretation_t { __NV_E2M1 };

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

inline narrow_format fp4_format(__nv_fp4_interpretation_t /*format*/) { return {1, 0, 7, 8}; }

inline float decode_fp4(unsigned code, __nv_fp4_interpretation_t format) { return fp4_format(format).decode(code); }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

inline __nv_fp4_storage_t __nv_cvt_double_to_fp4(double x, __nv_fp4_interpretation_t format, cudaRoundMode mode) {
  return lockstep::detail::cpu::fp4_format(format).encode_finite(x, mode);
}

LOCKSTEP_NARROWINGS(fp4, 4, (__nv_fp4_interpretation_t format, cudaRoundMode mode), (format, mode))
LOCKSTEP_WIDENINGS(fp4, 4, lockstep::detail::cpu::decode_fp4)

}  // namespace lockstep_cpu

#define LOCKSTEP_ENCODE(x) __nv_cvt_double_to_fp4(x, __NV_E2M1, cudaRoundNearest)
#define LOCKSTEP_DECODE(code) lockstep::detail::cpu::decode_fp4(code, __NV_E2M1)
LOCKSTEP_NARROW_TYPES(__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1, fp4, 4, LOCKSTEP_ENCODE, LOCKSTEP_DECODE)
#undef LOCKSTEP_DECODE
#undef LOCKSTEP_ENCODE

LOCKSTEP_BOTH_SIDES_END
