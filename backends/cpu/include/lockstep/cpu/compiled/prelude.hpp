// What the compiler puts before a CUDA source.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#define CCCL_DISABLE_NVTX   // Its ranges would do nothing.
#define CUB_DISABLE_CDP     // In a kernel, Thrust then runs on the calling thread.
#define CUDA_VERSION 13000  // CCCL counts on clang to have it, from <cuda.h>.

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define LOCKSTEP_PUSH_CONFIGURATION "lockstep_push_configuration_ptsz"
#else
#define LOCKSTEP_PUSH_CONFIGURATION "lockstep_push_configuration"
#endif

/// clang calls it for `<<<...>>>`.
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                void* stream = nullptr) __asm__(LOCKSTEP_PUSH_CONFIGURATION);

namespace lockstep::detail::cpu {

/// For a closure type, the compiler sets `sides` to 1 if it is declared `__device__`, and 3 if `__host__` too.
template <class Closure>
struct lambda_sides {
  enum : int { sides = 0 };
};

/// Takes the place of a launch in device code.
[[noreturn]] __host__ __device__ void launch_from_kernel() __asm__("lockstep_launch_from_kernel");

}  // namespace lockstep::detail::cpu

#define __nv_is_extended_device_lambda_closure_type(...) \
  (::lockstep::detail::cpu::lambda_sides<__VA_ARGS__>::sides == 1)
#define __nv_is_extended_host_device_lambda_closure_type(...) \
  (::lockstep::detail::cpu::lambda_sides<__VA_ARGS__>::sides == 3)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)
