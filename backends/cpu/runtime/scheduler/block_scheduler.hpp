// Runs blocks on the calling operating-system thread.
#pragma once

#include <array>
#include <barrier>
#include <cstdint>
#include <span>

#include <lockstep/cpu/grid.hpp>

#include "faults/fault_signals.hpp"
#include "ordered_blocks.hpp"
#include "watcher.hpp"

namespace lockstep::detail::cpu {

/// What the workers of one launch share.
struct grid_job {
  const grid_config& config;
  const bound_kernel& kernel;
  unsigned multiprocessors;
  run_order order = chosen_order;
  std::barrier<>* grid_barrier = nullptr;  ///< Of a cooperative launch.
  bool replayed = false;                   ///< A block is being run again, to learn which of its threads faulted.
  const std::shared_ptr<checked::launch>* watched = nullptr;  ///< If the checker watches it.
  mutable std::uint64_t output_order = 0;                     ///< Its place among the launches that print, once it has.
};

/// Allocates what `run_blocks` otherwise would when it first needs it, and could not report. False if memory ran out.
[[nodiscard]] bool equip_worker();

/// Runs the blocks numbered from `first` up to `end`, in order. Stops at a fault, here or in another worker.
void run_blocks(const grid_job& job, std::uint64_t first, std::uint64_t end);

/// Does what the running kernel's `run_along_x` does, through its `run_thread`.
void run_along_x_by_calls(unsigned count);

struct named_barrier {
  unsigned arrived;
  unsigned counted;
  unsigned phase;
  unsigned last_count;
};

/// Those of the running block. It promotes the block.
std::array<named_barrier, 16>& named_barriers();

/// Abandons the running block as `fault` does. The launch's first failure prints its cause.
[[noreturn]] void fail_with(cudaError_t error, const char* cause);

/// Whether the caller is a kernel.
bool in_kernel();

/// The launch that the calling kernel belongs to.
const grid_job& running_job();

/// The stack of the calling CUDA thread.
std::span<const std::byte> running_stack();

/// For a signal handler: abandons the running block as `fault` does, and reports the signal from a sound stack.
[[noreturn]] void fault(const fault_signal& signal);

}  // namespace lockstep::detail::cpu
