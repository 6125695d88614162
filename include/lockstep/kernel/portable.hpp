// For code that plain host sources use as well as kernels.
#pragma once

#ifdef __CUDACC__
#define LOCKSTEP_INLINE __host__ __device__ __forceinline__
#else
/// Marks a small function that is compiled for host and device, and always inlined.
#define LOCKSTEP_INLINE inline __attribute__((always_inline))
#endif
