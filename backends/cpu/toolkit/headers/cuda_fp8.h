#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#include <cuda_bf16.h>

#ifdef __cplusplus
extern "C++" {
#include <lockstep/cpu/arithmetic/fp8.hpp>
}
#else
typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
#endif
