// Runs blocks on the calling operating-system thread.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <lockstep/cpu/grid.hpp>

#include "faults/fault_signals.hpp"
#include "run_order.hpp"
#include "watcher.hpp"

namespace lockstep::detail::cpu {

class block_dealer;

inline std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

/// What the workers of one launch share.
struct grid_job {
  const grid_config& config;
  const bound_kernel& kernel;
  int device = 0;
  unsigned cores = 1;
  run_order order = {};
  bool flushes = false;  ///< As in a `kernel_code`.
  block_dealer* dealer = nullptr;
  bool replayed = false;  ///< A block is being run again, to learn which of its threads faulted.
  const std::shared_ptr<checked::launch>* watched = nullptr;  ///< If the checker watches it.
  mutable std::uint64_t output_order = 0;                     ///< Its place among the launches that print, once it has.

  [[nodiscard]] unsigned blocks_per_multiprocessor() const;
};

/// Runs the blocks that the job's dealer gives. Stops at a fault, here or in another worker.
void run_blocks(const grid_job& job);

/// Of the running block.
std::uint64_t block_number();

/// How many jobs the calling thread has begun to work on.
std::uint64_t jobs_of_worker();

/// Does what the running kernel's `run_along_x` does, through its `run_thread`.
void run_along_x_by_calls(unsigned count);

/// Whether vector code runs the block. That shares out the core among its threads by itself.
extern __thread bool in_vectors;

/// How many its call is to run. One that waits hands the later ones back, and clears this.
extern __thread unsigned blocks_in_vectors;

/// The block's part in a grid barrier.
void wait_for_grid_in_vectors();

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
