// Checks a launch as a GPU would, and runs it when its turn comes.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "api/card.hpp"
#include "api/device_state.hpp"
#include "block_dealer.hpp"
#include "block_scheduler.hpp"
#include "graphs/capture.hpp"
#include "programs/launch.hpp"
#include "programs/profile.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail {

thread_order_scope::thread_order_scope(thread_order order, std::uint64_t seed)
    : outer_order_(cpu::chosen_order.kind), outer_seed_(cpu::chosen_order.seed) {
  cpu::chosen_order = {order, seed};
}

thread_order_scope::~thread_order_scope() { cpu::chosen_order = {outer_order_, outer_seed_}; }

namespace cpu {
namespace {

bool fits(dim3 size, dim3 limit) { return size.x - 1 < limit.x && size.y - 1 < limit.y && size.z - 1 < limit.z; }

void run_bound(const kernel_command& launch, const bound_kernel& kernel) {
  const unsigned cores = kernel.is_checked ? 1 : launch.cores;  // The checker runs one block at a time.
  grid_job job{launch.config, kernel, launch.device, cores, launch.order};
  const kernel_code code = kernel.is_compiled
                               ? static_cast<const compiled_launch*>(kernel.body)->code
                               : kernel_code{.run_blocks = nullptr, .run_thread = nullptr, .path = "is host loops"};
  job.flushes = code.flushes;
  const profiled_time running(kernel.name, code.path);
  const fault_watch watch;
  block_dealer dealer(job);
  watcher != nullptr ? watcher->launch(job, [&] { dealer.run(); }) : dealer.run();
}

}  // namespace

__thread run_order chosen_order;

unsigned grid_job::blocks_per_multiprocessor() const {
  const auto threads = static_cast<unsigned>(volume(config.block));
  return std::max(1U, cpu::blocks_per_multiprocessor(threads, kernel.static_shared_bytes + config.shared_bytes));
}

cudaError_t check_launch(const grid_config& config, const bound_kernel& kernel, launch_limits limits) {
  if (!fits(config.grid, {0x7fffffff, 65535, 65535}) || !fits(config.block, {1024, 1024, 64}) ||
      volume(config.block) > limits.threads || config.shared_bytes > limits.dynamic_shared_bytes) {
    return cudaErrorInvalidValue;
  }
  if (!config.cooperative) return cudaSuccess;
  // Host loops take their shape from the cores.
  const unsigned resident = std::max(multiprocessors() * grid_job{config, kernel}.blocks_per_multiprocessor(),
                                     kernel.is_compiled ? 0 : usable_cores());
  return volume(config.grid) > resident ? cudaErrorCooperativeLaunchTooLarge : cudaSuccess;
}

void run_kernel(const kernel_command& launch) {
  launch.kernel.is_checked ? run_checked(launch, run_bound) : run_bound(launch, launch.kernel);
}

std::shared_ptr<void> allocate_body(std::size_t bytes, std::size_t alignment) {
  std::size_t room = bytes + alignment;
  const std::shared_ptr<std::byte[]> whole = std::make_shared_for_overwrite<std::byte[]>(room);
  void* start = whole.get();
  return {whole, std::align(alignment, bytes, start, room)};
}

cudaError_t launch_loops(const grid_config& config, const bound_kernel& kernel, const body_layout& body) {
  if (in_kernel()) {
    const unwatched runtime;
    std::fprintf(stderr, "lockstep: a kernel launched %s: dynamic parallelism is not supported\n", kernel.name);
    fault(cudaErrorNotSupported);
  }
  return stream_call(config.stream, [&](stream_state& stream) {
    const cudaError_t refusal = check_launch(config, kernel, {1024, default_shared_bytes});
    if (refusal != cudaSuccess) return invalidate_capture(stream, refusal);
    const std::shared_ptr<void> copy = allocate_body(body.bytes, body.alignment);
    kernel_command made{.config = config, .kernel = kernel, .body = copy};
    made.kernel.body = std::memcpy(copy.get(), kernel.body, body.bytes);
    return submit(stream, std::move(made), body.borrows ? host_waits::for_end : host_waits::never);
  });
}

}  // namespace cpu
}  // namespace lockstep::detail
