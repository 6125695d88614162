// lockstep::launch under a CUDA compiler: nvcc, or Lockstep's own.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>

#include <lockstep/cuda/in_kernel.hpp>
#include <lockstep/runtime/backend.hpp>

namespace lockstep::detail {

#ifdef __LOCKSTEP_CC__
inline constexpr backend this_backend = backend::cpu;
#else
inline constexpr backend this_backend = backend::cuda;
#endif

template <auto Kernel, class... Parameters>
cudaError_t start_kernel(dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream, bool cooperative,
                         const char* /*name*/, Parameters&... arguments) {
  void* addresses[] = {static_cast<void*>(__builtin_addressof(arguments))..., nullptr};
  const void* kernel = reinterpret_cast<const void*>(Kernel);
  return cooperative ? cudaLaunchCooperativeKernel(kernel, grid, block, addresses, shared_bytes, stream)
                     : cudaLaunchKernel(kernel, grid, block, addresses, shared_bytes, stream);
}

/// A thread for each item, as long as they all fit the GPU at once. Small blocks give a warp a scheduler to itself.
static inline cudaError_t resident_shape(const void* kernel, std::size_t items, unsigned& blocks, unsigned& threads) {
  int device = 0;
  int processors = 0;
  int blocks_each = 0;
  cudaError_t status = cudaGetDevice(&device);
  if (status == cudaSuccess) status = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  threads = items <= std::size_t{128} * static_cast<std::size_t>(processors) ? 128 : 256;
  if (status == cudaSuccess) {
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, static_cast<int>(threads), 0);
  }
  const auto most = static_cast<std::size_t>(processors) * static_cast<std::size_t>(blocks_each);
  blocks = static_cast<unsigned>(std::max<std::size_t>(1, std::min((items + threads - 1) / threads, most)));
  return status;
}

}  // namespace lockstep::detail
