// A launch, as the runtime takes it.
#pragma once

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

struct grid_config {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  bool cooperative;  ///< All blocks run at the same time.
};

/// A kernel with its arguments. The functions find `body` in `running_body`.
struct bound_kernel {
  const char* name;
  const void* body;
  void (*run_along_x)(unsigned count);  ///< Leaves the last block in `blockIdx`. Null if threads run one by one.
  void (*run_thread)();
  bool is_compiled = false;  ///< Not host loops. Its `run_along_x` then passes barriers by itself.
  bool is_checked = false;
  bool keeps_pace = false;  ///< No warp passes a warp call until the others have reached a wait.
  size_t static_shared_bytes = 0;
};

/// The most dynamic shared memory that a block can have.
constexpr size_t max_dynamic_shared_bytes = size_t{227} * 1024;

/// The most shared memory, static and dynamic together, for a kernel that has not opted in to more.
constexpr size_t default_shared_bytes = size_t{48} * 1024;

/// The most that a block of one kernel can have.
struct launch_limits {
  unsigned threads;
  size_t dynamic_shared_bytes;
};

/// `run_along_x` serves the blocks whose `blockIdx.x` is below this, and whose x indices therefore fit an `int`.
constexpr unsigned fast_blocks = 1U << 20;

/// Null outside a kernel.
extern __thread const void* running_body;

/// The block's dynamic shared memory, for host loops.
extern __thread unsigned char dynamic_shared[max_dynamic_shared_bytes];

/// Why a GPU would refuse the launch, or `cudaSuccess`.
cudaError_t check_launch(const grid_config& config, const bound_kernel& kernel, launch_limits limits);

/// The body of a kernel of host loops. As a GPU does, the launch copies its bytes.
struct body_layout {
  size_t bytes;
  size_t alignment;
  bool borrows;  ///< They may lead to what ends with the call, which therefore waits for the kernel.
};

/// Returns the launch's status, which also becomes the last error. A fault inside the kernel comes from a later call.
cudaError_t launch_loops(const grid_config& config, const bound_kernel& kernel, const body_layout& body);

/// From now on each call waits for the work that it submits. Returns true, to initialise a variable with.
bool run_work_at_once();

/// Called by the thread that promoted its block, when it returns. Waits for the others.
void finish_block();

}  // namespace lockstep::detail::cpu
