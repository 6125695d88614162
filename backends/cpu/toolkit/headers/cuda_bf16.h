#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#include <cuda_fp16.h>

#ifdef __cplusplus
extern "C++" {
#include <lockstep/cpu/arithmetic/bfloat16.hpp>
}
#else
typedef struct __attribute__((aligned(2))) {
  unsigned short x;
} __nv_bfloat16_raw;

typedef struct __attribute__((aligned(4))) {
  unsigned short x, y;
} __nv_bfloat162_raw;
#endif
