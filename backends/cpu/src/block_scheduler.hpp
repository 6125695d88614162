// Runs blocks on the calling operating-system thread.
#pragma once

#include <barrier>
#include <cstdint>

#include <lockstep/cpu/grid.hpp>

namespace lockstep::detail::cpu {

/// What the workers of one launch share.
struct grid_job {
  const grid_config& config;
  const bound_kernel& kernel;
  std::barrier<>* grid_barrier = nullptr;  ///< Of a cooperative launch.
};

/// Runs the blocks numbered from `first` up to `end`, in order. Stops at a fault, here or in another worker.
void run_blocks(const grid_job& job, std::uint64_t first, std::uint64_t end);

/// Whether the caller is a kernel.
bool in_kernel();

}  // namespace lockstep::detail::cpu
