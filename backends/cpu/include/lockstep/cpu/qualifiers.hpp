// CUDA's qualifiers: clang's attributes under the compiler, and for host loops mostly nothing.
// `__noinline__` cannot be a macro: libstdc++ uses it as an attribute's name.
#pragma once

#define __HOST_DEFINES_H__  // Without it, Thrust 1.17 undefines __host__ and __device__.
#define __grid_constant__
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __maxnreg__(registers)

#ifdef __CUDA__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("lockstep.managed")))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((annotate("lockstep.clusters")))

// The functions between these are for the host and the device alike.
#define LOCKSTEP_BOTH_SIDES_BEGIN _Pragma("clang force_cuda_host_device begin")
#define LOCKSTEP_BOTH_SIDES_END _Pragma("clang force_cuda_host_device end")

#else

#define __host__
#define __device__
#define __constant__
#define __managed__
#define __global__
#define __launch_bounds__(...)

// An operating-system thread runs one block at a time, and all of that block's threads.
#define __shared__ thread_local

#define LOCKSTEP_BOTH_SIDES_BEGIN
#define LOCKSTEP_BOTH_SIDES_END

#endif

#ifndef __clang__
#define __builtin_assume(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())
#endif
