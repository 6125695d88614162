// CUDA's qualifiers for a host compiler. `__noinline__` cannot be a macro: libstdc++ uses it as an attribute's name.
#pragma once

#define __HOST_DEFINES_H__  // Without it, Thrust 1.17 undefines __host__ and __device__.
#define __grid_constant__
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __maxnreg__(registers)

#ifdef LOCKSTEP_REWRITE

// These are left for lockstep-cc. They are macros all the same, since programs define the ones that are not.
#define __host__ __host__
#define __device__ __device__
#define __constant__ __constant__
#define __managed__ __managed__
#define __global__ __global__
#define __shared__ __shared__
#define __launch_bounds__ __launch_bounds__

#else

#define __host__
#define __device__
#define __constant__
#define __managed__
#define __global__
#define __launch_bounds__(...)

// An operating-system thread runs one block at a time, and all of that block's threads.
#define __shared__ thread_local

#endif

#ifndef __clang__
#define __builtin_assume(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())
#endif
