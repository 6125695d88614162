// Checks a launch as a GPU would, and spreads its blocks over OpenMP's threads.
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

#include "api/device_state.hpp"
#include "block_scheduler.hpp"
#include "fiber_stacks.hpp"

namespace lockstep::detail::cpu {
namespace {

std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

bool fits(dim3 size, dim3 limit) { return size.x - 1 < limit.x && size.y - 1 < limit.y && size.z - 1 < limit.z; }

/// Equips the threads that a launch will use, once: inside a block, running out of memory would be a sticky fault.
bool equip_team(const grid_config& config) {
  thread_local unsigned equipped = 0;
  const unsigned team = volume(config.grid) == 1 ? 1
                        : config.cooperative     ? max_resident_blocks()
                                                 : static_cast<unsigned>(omp_get_max_threads());
  if (team <= equipped || watcher != nullptr) return true;
  std::atomic<bool> failed = false;
#pragma omp parallel num_threads(team)
  if (!equip_worker()) failed = true;
  if (!failed) equipped = team;
  return !failed;
}

void run_as_kernel(const grid_job& job, std::uint64_t first, std::uint64_t end) {
  run_blocks(job, first, end);
  running_body = nullptr;
}

/// Blocks start in the order of their numbers, so one may wait for any that came before it.
void run_independent(const grid_job& job, std::uint64_t blocks) {
  if (job.order.kind != thread_order::forward) {
    return run_ordered(job.order, blocks, [&](std::uint64_t number) { run_as_kernel(job, number, number + 1); });
  }
  const auto workers = std::min(blocks, static_cast<std::uint64_t>(omp_get_max_threads()));
  if (workers == 1) return run_as_kernel(job, 0, blocks);
  constexpr std::uint64_t shares_per_worker = 8;  // Evens out blocks of unequal cost.
  const std::uint64_t share = std::max<std::uint64_t>(1, blocks / (workers * shares_per_worker));
  std::atomic<std::uint64_t> next = 0;
#pragma omp parallel
  {
    const watched_work part(job);
    for (std::uint64_t first = next.fetch_add(share); first < blocks; first = next.fetch_add(share)) {
      run_as_kernel(job, first, std::min(first + share, blocks));
    }
  }
}

/// Each block needs an operating-system thread, for its shared memory.
void run_cooperative(grid_job job, unsigned blocks) {
  std::barrier<> barrier(blocks);
  job.grid_barrier = &barrier;
  const auto run_one = [&](unsigned number) {
    run_as_kernel(job, number, number + 1);
    barrier.arrive_and_drop();
  };
  if (blocks == 1) return run_one(0);

  bool team_too_small = false;
#pragma omp parallel num_threads(max_resident_blocks())
  {
    const auto member = static_cast<unsigned>(omp_get_thread_num());
    if (static_cast<unsigned>(omp_get_num_threads()) < blocks) {
      if (member == 0) team_too_small = true;
    } else if (member < blocks) {
      run_one(member);
    }
  }
  // OpenMP may grant fewer threads than were asked for: inside another parallel region, or under OMP_THREAD_LIMIT.
  if (!team_too_small) return;
  std::vector<std::jthread> others;
  for (unsigned number = 1; number < blocks; ++number) others.emplace_back(run_one, number);
  run_one(0);
}

}  // namespace

unsigned max_resident_blocks() { return static_cast<unsigned>(std::max(2, omp_get_max_threads())); }

cudaError_t check_launch(const grid_config& config, launch_limits limits) {
  if (!fits(config.grid, {0x7fffffff, 65535, 65535}) || !fits(config.block, {1024, 1024, 64}) ||
      volume(config.block) > limits.threads || config.shared_bytes > limits.dynamic_shared_bytes) {
    return cudaErrorInvalidValue;
  }
  if (config.cooperative && volume(config.grid) > max_resident_blocks()) return cudaErrorCooperativeLaunchTooLarge;
  return cudaSuccess;
}

cudaError_t run_grid(const grid_config& config, const bound_kernel& kernel, launch_limits limits) {
  if (in_kernel()) {
    const unwatched runtime;
    std::fprintf(stderr, "lockstep: a kernel launched %s: dynamic parallelism is not supported\n", kernel.name);
    fault(cudaErrorNotSupported);
  }
  return stream_call(config.stream, [&] {
    if (const cudaError_t refusal = check_launch(config, limits); refusal != cudaSuccess) return refusal;
    if (volume(config.grid) > 1 && !openmp_stacks_suffice()) return cudaErrorLaunchOutOfResources;
    if (!equip_team(config)) return cudaErrorMemoryAllocation;
    const fault_watch watch;
    grid_job job{config, kernel, static_cast<unsigned>(omp_get_max_threads())};
    const auto run = [&] {
      const std::uint64_t blocks = volume(config.grid);
      config.cooperative ? run_cooperative(job, static_cast<unsigned>(blocks)) : run_independent(job, blocks);
    };
    watcher != nullptr ? watcher->launch(job, run) : run();
    return cudaSuccess;
  });
}

}  // namespace lockstep::detail::cpu
