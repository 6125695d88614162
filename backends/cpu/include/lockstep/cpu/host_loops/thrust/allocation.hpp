// Makes the OpenMP system allocate through the CUDA runtime, which must know all memory that kernels and copies use.
#pragma once

#include <lockstep/cpu/host_loops/thrust/policy.hpp>

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/system/cpp/detail/malloc_and_free.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/detail/bad_alloc.h>
#include <thrust/system_error.h>  // Under nvcc every algorithm brings it, for programs to catch.

namespace lockstep::detail::cpu {

enum class thrust_memory { device, managed, pinned };

/// Throws a std::bad_alloc with the runtime's message, and leaves no last error behind.
inline void* thrust_allocate(thrust_memory kind, size_t bytes) {
  void* memory = nullptr;
  const cudaError_t error = kind == thrust_memory::device    ? cudaMalloc(&memory, bytes)
                            : kind == thrust_memory::managed ? cudaMallocManaged(&memory, bytes)
                                                             : cudaMallocHost(&memory, bytes);
  if (error == cudaSuccess) return memory;
  cudaGetLastError();
  throw THRUST_NS_QUALIFIER::system::detail::bad_alloc(std::string(cudaGetErrorName(error)) + ": " +
                                                       cudaGetErrorString(error));
}

}  // namespace lockstep::detail::cpu

THRUST_NAMESPACE_BEGIN
namespace system::omp::detail {

template <class Derived>
void* malloc(execution_policy<Derived>& /*policy*/, std::size_t bytes) {
  return lockstep::detail::cpu::thrust_allocate(lockstep::detail::cpu::thrust_memory::device, bytes);
}

template <class Derived, class Pointer>
void free(execution_policy<Derived>& /*policy*/, Pointer memory) {
  cudaFree(thrust::raw_pointer_cast(memory));
}

}  // namespace system::omp::detail
THRUST_NAMESPACE_END
