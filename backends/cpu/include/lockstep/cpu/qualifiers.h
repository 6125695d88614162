// CUDA's qualifiers: clang's attributes under the compiler, and for a host compiler mostly nothing.
// `__noinline__` cannot be a macro: libstdc++ uses it as an attribute's name.
#pragma once

/// Whether this source has kernels, and so gets dialect.hpp from CUDA's headers.
#if defined(__cplusplus) && (defined(__CUDA__) || defined(LOCKSTEP_DETAIL_HOST_LOOPS))
#define LOCKSTEP_DETAIL_DIALECT
#endif

#define __HOST_DEFINES_H__  // Without it, Thrust 1.17 undefines __host__ and __device__.
#define __grid_constant__
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#undef __forceinline__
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

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __constant__
#define __constant__
#endif
#ifndef __managed__
#define __managed__
#endif
#ifndef __global__
#define __global__
#endif
#ifndef __shared__
#define __shared__
#endif

#define LOCKSTEP_BOTH_SIDES_BEGIN
#define LOCKSTEP_BOTH_SIDES_END

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <lockstep/cpu/host_loops/qualifiers.hpp>
#endif

#endif
