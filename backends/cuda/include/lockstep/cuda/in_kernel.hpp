// The GPU's side of `dynamic_shared` and `grid_items`.
#pragma once

#include <cstddef>

namespace lockstep::detail {

__device__ inline void* dynamic_shared_memory() {
  extern __shared__ __align__(16) unsigned char lockstep_dynamic_shared[];
  return lockstep_dynamic_shared;
}

/// Neighbouring threads take neighbouring items, so that their accesses coalesce.
__device__ inline void deal_items(std::size_t count, std::size_t& first, std::size_t& end, std::size_t& step) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  const std::size_t number = blockIdx.x + gridDim.x * (blockIdx.y + std::size_t{gridDim.y} * blockIdx.z);
  first = number * threads + (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
  end = count;
  step = std::size_t{gridDim.x} * gridDim.y * gridDim.z * threads;
}

}  // namespace lockstep::detail
