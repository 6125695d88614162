#include "block_scheduler.hpp"

#include <sched.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include <lockstep/cpu/barrier.hpp>

#include "fiber_stacks.hpp"
#include "status.hpp"
#include "wait_list.hpp"

// Weak, because it is the program that is built with AddressSanitizer or without, not this library.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom, std::size_t* old_size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* start, std::size_t size);
[[gnu::weak]] void __asan_handle_no_return();
}

inline namespace lockstep_cpu {

__thread lockstep::detail::cpu::index3 threadIdx, blockIdx, blockDim, gridDim;

void __trap() { lockstep::detail::cpu::fault(cudaErrorLaunchFailure); }

void __brkpt() { __trap(); }

}  // namespace lockstep_cpu

namespace lockstep::detail::cpu {

__thread block_state block;
__thread const void* running_body;

namespace {

constexpr int full_patience = 1 << 16;

/// What a worker needs once a block of its has been promoted.
struct fiber_pool {
  std::array<fiber, max_block_threads> fibers{};
  std::array<warp_state, max_block_threads / 32> warps{};
  fiber_stacks stacks;
  wait_list waits;
  fiber* host = nullptr;   ///< The thread that promoted the block. It stays on the operating-system thread's stack.
  fiber* first = nullptr;  ///< Of the current phase.
  const void* host_stack = nullptr;
  std::size_t host_stack_bytes = 0;
};

struct worker_state {
  const grid_job* job;
  fiber_pool* pool;
  std::array<void*, 5> escape;  ///< Where `fault` jumps to.
  unsigned yields;              ///< In the running block.
};

__thread worker_state worker;

bool sanitized() { return __sanitizer_start_switch_fiber != nullptr; }

unsigned rank_of(const fiber* f) { return static_cast<unsigned>(f - block.fibers); }

/// Links the threads of a phase. Under AddressSanitizer none is linked, so that each switch comes to `schedule`.
void link_phase(fiber_pool& pool) {
  fiber** link = &pool.first;
  for (unsigned warp = 0; warp < pool.waits.warps(); ++warp) {
    for_each_lane(pool.waits.ready()[warp], [&](unsigned lane) {
      *link = &pool.fibers[warp * 32 + lane];
      link = &(*link)->next;
    });
  }
  *link = nullptr;
  if (!sanitized()) return;
  for (fiber* f = pool.first; f != nullptr;) f = std::exchange(f->next, nullptr);
}

fiber* later_in_phase(fiber_pool& pool, unsigned rank) {
  for (unsigned warp = rank / 32; warp < pool.waits.warps(); ++warp) {
    const unsigned later = pool.waits.ready()[warp] & (warp == rank / 32 ? ~1U << rank % 32 : ~0U);
    if (later != 0) return &pool.fibers[warp * 32 + static_cast<unsigned>(std::countr_zero(later))];
  }
  return nullptr;
}

[[noreturn]] void fail(const char* cause, unsigned rank) {
  const index3 thread = block.fibers[rank].thread;
  std::fprintf(stderr, "lockstep: %s: block (%u, %u, %u), thread (%u, %u, %u): %s\n", worker.job->kernel.name,
               blockIdx.x, blockIdx.y, blockIdx.z, thread.x, thread.y, thread.z, cause);
  fault(cudaErrorLaunchFailure);
}

fiber* start_phase(fiber_pool& pool) {
  switch (pool.waits.end_phase()) {
    case wait_list::outcome::same_threads:
      return pool.first;
    case wait_list::outcome::all_returned:
      return pool.host;
    case wait_list::outcome::deadlock:
      fail("deadlock: it waits for lanes of its warp that wait somewhere else", pool.waits.stuck_thread());
    case wait_list::outcome::grid_barrier:
      if (worker.job->grid_barrier == nullptr) fail("a grid barrier needs a cooperative launch", rank_of(pool.first));
      worker.job->grid_barrier->arrive_and_wait();
      if (sticky_error() != cudaSuccess) fault(sticky_error());
      break;
    case wait_list::outcome::other_threads:
      break;
  }
  link_phase(pool);
  return pool.first;
}

std::span<const std::byte> stack_of(const fiber_pool& pool, const fiber* f) {
  if (f == pool.host) return {static_cast<const std::byte*>(pool.host_stack), pool.host_stack_bytes};
  return pool.stacks[rank_of(f) - 1];
}

/// A fiber's frames are abandoned, never unwound, so what the sanitizer knows of them is wiped when it starts.
[[gnu::no_sanitize_address]] void start_sanitized_thread() {
  fiber_pool& pool = *worker.pool;
  const bool after_host = block.running == pool.host + 1;
  __sanitizer_finish_switch_fiber(nullptr, after_host ? &pool.host_stack : nullptr,
                                  after_host ? &pool.host_stack_bytes : nullptr);
  worker.job->kernel.run_thread();
}

[[gnu::no_sanitize_address]] void switch_sanitized(fiber_pool& pool, fiber* self, fiber* next, bool self_returned) {
  const std::span<const std::byte> stack = stack_of(pool, next);
  const bool abandoned = self_returned && self != pool.host;
  if (abandoned) __asan_handle_no_return();
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(abandoned ? nullptr : &fake_stack, stack.data(), stack.size());
  block.running = next;
  threadIdx = next->thread;
  switch_context(&self->saved, &next->saved);
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

/// Tells the sanitizer that the block's fibers are all abandoned, and that the worker's own stack is about to resume.
[[gnu::no_sanitize_address]] void leave_sanitized(fiber_pool& pool) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  for (const fiber* f = pool.host; f != block.fibers + threads; ++f) {
    const std::span<const std::byte> stack = stack_of(pool, f);
    const auto* top = f == block.running ? stack.data() : static_cast<const std::byte*>(f->saved.stack);
    if (!stack.empty()) __asan_unpoison_memory_region(top, static_cast<std::size_t>(stack.data() + stack.size() - top));
  }
  if (block.running == pool.host) return;
  __sanitizer_start_switch_fiber(nullptr, pool.host_stack, pool.host_stack_bytes);
  __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
}

/// Steps `index` through a box of `size`, x first.
void advance(index3& index, const index3& size) {
  if (++index.x < size.x) return;
  index.x = 0;
  if (++index.y < size.y) return;
  index.y = 0;
  ++index.z;
}

/// The way for blocks that `run_block` does not serve.
void run_thread_by_thread(const bound_kernel& kernel) {
  block.running = nullptr;
  for (index3 thread{0, 0, 0}; thread.z < blockDim.z && block.running == nullptr; advance(thread, blockDim)) {
    threadIdx = thread;
    kernel.run_thread();
  }
}

[[gnu::noinline]] void run_in_order(const bound_kernel& kernel, std::uint64_t first, std::uint64_t end) {
  const std::uint64_t row = first / gridDim.x;
  index3 index{static_cast<unsigned>(first % gridDim.x), static_cast<unsigned>(row % gridDim.y),
               static_cast<unsigned>(row / gridDim.y)};
  for (std::uint64_t number = first; number < end && sticky_error() == cudaSuccess; ++number) {
    blockIdx = index;
    block.patience = full_patience;
    worker.yields = 0;
    if (index.x < fast_blocks) {
      kernel.run_block();
    } else {
      run_thread_by_thread(kernel);
    }
    advance(index, gridDim);
  }
}

fiber_pool& own_pool() {
  thread_local const std::unique_ptr<fiber_pool> pool = std::make_unique<fiber_pool>();
  worker.pool = pool.get();
  block.fibers = pool->fibers.data();
  block.warps = pool->warps.data();
  return *pool;
}

[[noreturn]] void called_by_host() {
  std::fputs("lockstep: host code called a function that only a kernel may call\n", stderr);
  std::abort();
}

}  // namespace

fiber* promote() {
  if (!in_kernel()) called_by_host();
  fiber_pool& pool = worker.pool != nullptr ? *worker.pool : own_pool();
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned rank = thread_rank();
  if (!pool.stacks.reserve(threads - 1)) fault(cudaErrorLaunchOutOfResources);

  void (*const start)() = sanitized() ? start_sanitized_thread : worker.job->kernel.run_thread;
  index3 thread = threadIdx;
  for (unsigned r = rank; r < threads; ++r, advance(thread, blockDim)) {
    fiber& f = pool.fibers[r];
    f.thread = thread;
    f.wait = wait_kind::barrier;
    if (r == rank) continue;
    // As after a call, the top word is the return address. It stays null, which ends a backtrace.
    const std::span<std::byte> stack = pool.stacks[r - 1];
    f.saved = {stack.data() + stack.size() - sizeof(void*), nullptr, nullptr, start};
  }
  pool.waits.reset(rank, threads);
  link_phase(pool);
  block.irregular = false;
  return block.running = pool.host = &pool.fibers[rank];
}

fiber* schedule(fiber* self) {
  fiber_pool& pool = *worker.pool;
  if (!sanitized()) return start_phase(pool);
  const bool returned = self->wait == wait_kind::returned;
  fiber* next = later_in_phase(pool, rank_of(self));
  if (next == nullptr) next = start_phase(pool);
  if (next != self) switch_sanitized(pool, self, next, returned);
  return self;
}

void finish_block() { suspend(block.running, wait_kind::returned); }

void yield() {
  if (in_kernel()) {
    if (sticky_error() != cudaSuccess) fault(sticky_error());  // The thread that this one waits for may be gone.
    suspend(this_fiber(), wait_kind::yield);
  }
  // A short wait is best spun. In a long one, the block that must move first may have no core.
  constexpr unsigned yields_spun = 16;
  if (++worker.yields % yields_spun == 0) sched_yield();
  block.patience = full_patience;
}

void fault(int error) {
  if (!in_kernel()) called_by_host();
  set_sticky_error(static_cast<cudaError_t>(error));
  if (sanitized() && block.running != nullptr) leave_sanitized(*worker.pool);
  __builtin_longjmp(worker.escape.data(), 1);
}

bool in_kernel() { return worker.job != nullptr; }

bool in_cooperative_launch() { return in_kernel() && worker.job->config.cooperative; }

const grid_job& running_job() { return *worker.job; }

void run_blocks(const grid_job& job, std::uint64_t first, std::uint64_t end) {
  worker.job = &job;
  running_body = job.kernel.body;
  gridDim = {job.config.grid.x, job.config.grid.y, job.config.grid.z};
  blockDim = {job.config.block.x, job.config.block.y, job.config.block.z};
  if (__builtin_setjmp(worker.escape.data()) == 0) run_in_order(job.kernel, first, end);
  block.running = nullptr;
  worker.job = nullptr;
}

}  // namespace lockstep::detail::cpu
