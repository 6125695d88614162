#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <lockstep/cpu/wmma.hpp>
#endif
