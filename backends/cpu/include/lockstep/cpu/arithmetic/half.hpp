// __half and __half2.
#pragma once

// Libraries test for these.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define LOCKSTEP_NAME(a, b) a##half##b
#define LOCKSTEP_TYPE(b) __half##b
#define LOCKSTEP_DUPLICATE __half2half2
#define LOCKSTEP_OTHER __nv_bfloat16
#define LOCKSTEP_FRACTION 10
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define LOCKSTEP_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define LOCKSTEP_ONE_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define LOCKSTEP_PAIR_OPERATORS
#endif
#include <lockstep/cpu/arithmetic/small_float.inc>

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

using nv_half = __half;
using nv_half2 = __half2;
using half = __half;
using half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
