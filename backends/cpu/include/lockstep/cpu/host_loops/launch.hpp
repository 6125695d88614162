// lockstep::launch as host loops.
#pragma once

#include <algorithm>
#include <cstddef>

#include <lockstep/cpu/dialect.hpp>
#include <lockstep/cpu/processor.hpp>
#include <lockstep/runtime/backend.hpp>

namespace lockstep::detail {

inline constexpr backend this_backend = backend::cpu;

template <auto Kernel, class... Parameters>
cudaError_t start_kernel(dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream, bool cooperative,
                         const char* name, Parameters&... arguments) {
  return cpu::launch_body({grid, block, shared_bytes, stream, cooperative}, name,
                          [arguments...] { Kernel(arguments...); });
}

/// A block for each core, with one thread in it. A core with very few items would cost more than it saves.
static inline cudaError_t resident_shape(const void* /*kernel*/, std::size_t items, unsigned& blocks,
                                         unsigned& threads) {
  constexpr std::size_t least_items = 4;
  const auto cores = std::size_t{cpu::usable_cores()};
  blocks = static_cast<unsigned>(std::clamp<std::size_t>(items / least_items, 1, cores));
  threads = 1;
  return cudaSuccess;
}

inline void* dynamic_shared_memory() { return cpu::dynamic_shared; }

/// A block takes a contiguous part of the items, which its core can prefetch.
inline void deal_items(std::size_t count, std::size_t& first, std::size_t& end, std::size_t& step) {
  const std::size_t blocks = std::size_t{gridDim.x} * gridDim.y * gridDim.z;
  const std::size_t number = blockIdx.x + gridDim.x * (blockIdx.y + std::size_t{gridDim.y} * blockIdx.z);
  const std::size_t start = count / blocks * number + std::min(number, count % blocks);
  first = start + cpu::thread_rank();
  end = start + count / blocks + (number < count % blocks ? 1 : 0);
  step = std::size_t{blockDim.x} * blockDim.y * blockDim.z;
}

}  // namespace lockstep::detail
