// For code that plain host sources use as well as kernels.
#pragma once

#if defined(__CUDACC__) || defined(__CUDACC_RTC__)
#define LOCKSTEP_DETAIL_GPU_COMPILER
#endif

// LOCKSTEP_INLINE marks a small function that is compiled for host and device, and always inlined.
// LOCKSTEP_STAGE marks a long step of a kernel. The CPU backend would otherwise compile it into the kernel twice.
// LOCKSTEP_UNROLL and LOCKSTEP_ROLLED stand before a loop with a constant count, and LOCKSTEP_UNROLL_TWICE before any.
#ifdef LOCKSTEP_DETAIL_GPU_COMPILER
#define LOCKSTEP_INLINE __host__ __device__ __forceinline__
#define LOCKSTEP_STAGE __device__ __forceinline__
#elif defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
#define LOCKSTEP_INLINE inline
#define LOCKSTEP_STAGE __attribute__((noinline))
#else
#define LOCKSTEP_INLINE inline __attribute__((always_inline))
#define LOCKSTEP_STAGE __attribute__((noinline, flatten))
#endif

#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && defined(__CUDA_ARCH__)
#define LOCKSTEP_UNROLL _Pragma("unroll")
#define LOCKSTEP_UNROLL_TWICE _Pragma("unroll 2")
#define LOCKSTEP_ROLLED _Pragma("unroll 1")
#elif defined(LOCKSTEP_DETAIL_GPU_COMPILER)
#define LOCKSTEP_UNROLL
#define LOCKSTEP_UNROLL_TWICE
#define LOCKSTEP_ROLLED
#else
#define LOCKSTEP_UNROLL _Pragma("GCC unroll 16")
#define LOCKSTEP_UNROLL_TWICE _Pragma("GCC unroll 2")
#define LOCKSTEP_ROLLED _Pragma("GCC unroll 1")
#endif

// Stands before a LOCKSTEP_INLINE template that calls what it is given, which may be for the host or the device alone.
#if defined(LOCKSTEP_DETAIL_GPU_COMPILER) && !defined(__LOCKSTEP_CC__)
#define LOCKSTEP_TAKES_ANY_CALLABLE _Pragma("nv_exec_check_disable")
#else
#define LOCKSTEP_TAKES_ANY_CALLABLE
#endif
