// The CUDA system's pointers, allocators and vectors, as names for the OpenMP system's.
#pragma once

#include <thrust/system/omp/memory.h>
#include <thrust/system/omp/vector.h>

THRUST_NAMESPACE_BEGIN
#define LOCKSTEP_CUDA_SYSTEM_NAMES                          \
  using system::omp::allocator;                             \
  using system::omp::free;                                  \
  using system::omp::malloc;                                \
  using system::omp::memory_resource;                       \
  using system::omp::pointer;                               \
  using system::omp::reference;                             \
  using system::omp::universal_allocator;                   \
  using system::omp::universal_host_pinned_memory_resource; \
  using system::omp::universal_memory_resource;             \
  using system::omp::universal_pointer;                     \
  using system::omp::universal_vector;                      \
  using system::omp::vector;

namespace cuda {
LOCKSTEP_CUDA_SYSTEM_NAMES
}  // namespace cuda

namespace system::cuda {
LOCKSTEP_CUDA_SYSTEM_NAMES
}  // namespace system::cuda

#undef LOCKSTEP_CUDA_SYSTEM_NAMES
THRUST_NAMESPACE_END
