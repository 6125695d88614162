// __nv_bfloat16 and __nv_bfloat162.
#pragma once

// Libraries test for these.
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define LOCKSTEP_NAME(a, b) a##bfloat16##b
#define LOCKSTEP_TYPE(b) __nv_bfloat16##b
#define LOCKSTEP_DUPLICATE __bfloat162bfloat162
#define LOCKSTEP_OTHER __half
#define LOCKSTEP_FRACTION 7
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define LOCKSTEP_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define LOCKSTEP_ONE_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define LOCKSTEP_PAIR_OPERATORS
#endif
#include <lockstep/cpu/arithmetic/small_float.inc>

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
