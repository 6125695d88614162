#pragma once

#include <lockstep/cpu/vector_types.h>

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <cuda_runtime.h>
#else
// As in CUDA, a host compiler can parse a use of these, and nothing defines them.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
#endif
