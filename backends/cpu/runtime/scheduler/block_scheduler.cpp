#include "block_scheduler.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include <lockstep/cpu/steps.hpp>

#include "api/devices.hpp"
#include "api/of_thread.hpp"
#include "api/status.hpp"
#include "faults/fault_report.hpp"
#include "fiber_pool.hpp"
#include "float_environment.hpp"
#include "memory/segments.hpp"
#include "sanitizer.hpp"

inline namespace lockstep_cpu {

__thread lockstep::detail::cpu::index3 threadIdx, blockIdx, blockDim, gridDim;

}  // namespace lockstep_cpu

namespace lockstep::detail::cpu {

__thread block_state block;
__thread const void* running_body;
__thread bool in_vectors;
__thread unsigned blocks_in_vectors;

namespace {

struct worker_state {
  const grid_job* job;
  fiber_pool* pool;
  std::array<void*, 5> escape;  ///< Where `fault` jumps to.
  share* blocks;
  fault_signal signal;  ///< That ended the running block, if its number is not 0.
  std::uint64_t jobs;
  bool prepared;
  bool has_named_barriers;
};

__thread worker_state worker;

/// Links the threads of a phase. Under AddressSanitizer none is linked, so that each switch comes to `schedule`.
void link_phase(fiber_pool& pool) {
  fiber** link = &pool.first;
  const auto append = [&](fiber* f) {
    *link = f;
    link = &f->next;
  };
  const auto for_each_ready = [&](auto visit) {
    for (unsigned warp = 0; warp < pool.waits.warps(); ++warp) {
      for_each_lane(pool.waits.ready()[warp], [&](unsigned lane) { visit(&pool.fibers[warp * 32 + lane]); });
    }
  };
  if (const thread_order order = worker.job->order.kind; order == thread_order::forward) {
    for_each_ready(append);
  } else {
    fiber** const begin = pool.following.data();
    fiber** end = begin;
    for_each_ready([&](fiber* f) { *end++ = f; });
    order == thread_order::reversed ? std::reverse(begin, end) : std::shuffle(begin, end, pool.shuffler);
    std::for_each(begin, end, append);
  }
  *link = nullptr;
  if (!sanitizer::active()) return;
  for (fiber* f = pool.first; f != nullptr; f = pool.following[f->rank]) {
    pool.following[f->rank] = std::exchange(f->next, nullptr);
  }
}

[[noreturn]] void fail(const char* cause, unsigned rank) {
  report_fault(block.fibers[rank].thread, cause);
  fault(cudaErrorLaunchFailure);
}

void use_stacks(fiber_pool& pool) {
  if (!pool.stacks.use())
    fail_with(cudaErrorLaunchOutOfResources, "the system has no mappings left to guard stacks with (vm.max_map_count)");
}

/// For a block that waits for others.
template <class Wait>
void rest(fiber_pool& pool, Wait wait) {
  pool.stacks.rest();
  stand_aside(wait);
  if (!in_vectors) use_stacks(pool);
  if (sticky_error() != cudaSuccess) fault(sticky_error());
}

void wait_for_grid(fiber_pool& pool) {
  if (!worker.job->config.cooperative) {
    report_fault(in_vectors ? index3{} : pool.first->thread, "a grid barrier needs a cooperative launch");
    fault(cudaErrorLaunchFailure);
  }
  block_dealer& dealer = *worker.job->dealer;
  const unsigned phase = dealer.barrier.arrive();
  for (bool passed = false; !passed;) {
    rest(pool, [&] { passed = dealer.barrier.wait(phase, dealer.has_core_for_each()); });
    if (!passed) pool.spins.note_grid_barrier(dealer);
  }
  pool.spins.reset(dealer);
}

fiber* start_phase(fiber_pool& pool) {
  switch (pool.waits.end_phase()) {
    case wait_list::outcome::same_threads:
      if (worker.job->order.kind == thread_order::shuffled) break;
      return pool.first;
    case wait_list::outcome::all_returned:
      return pool.host;
    case wait_list::outcome::deadlock:
      if (watcher != nullptr) watcher->deadlock(pool.waits.stuck_thread());
      fail("deadlock: it waits for lanes of its warp that wait somewhere else", pool.waits.stuck_thread());
    case wait_list::outcome::grid_barrier:
      wait_for_grid(pool);
      break;
    case wait_list::outcome::other_threads:
      break;
  }
  link_phase(pool);
  return pool.first;
}

[[gnu::no_sanitize_address]] void start_sanitized_thread() {
  sanitizer::fiber_started();
  worker.job->kernel.run_thread();
}

/// Steps `index` through a box of `size`, x first.
void advance(index3& index, const index3& size) {
  if (++index.x < size.x) return;
  index.x = 0;
  if (++index.y < size.y) return;
  index.y = 0;
  ++index.z;
}

/// The way for blocks that `run_along_x` does not serve.
void run_thread_by_thread(const bound_kernel& kernel) {
  block.patience = full_patience;
  block.running = nullptr;
  for (index3 thread{0, 0, 0}; thread.z < blockDim.z && block.running == nullptr; advance(thread, blockDim)) {
    threadIdx = thread;
    kernel.run_thread();
  }
}

/// The way for an order other than the usual one. Every thread is a fiber, and the first awaits its turn like the rest.
void run_reordered(const bound_kernel& kernel, std::uint64_t number) {
  block.patience = full_patience;
  threadIdx = {0, 0, 0};
  fiber* const host = promote();
  fiber_pool& pool = *worker.pool;
  pool.shuffler.seed((worker.job->order.seed * 0x9e3779b97f4a7c15 + number) * 0xbf58476d1ce4e5b9 >> 32);
  link_phase(pool);
  if (pool.first != host) {
    sanitizer::active() ? sanitizer::switch_fibers(pool, host, pool.first, false) : switch_to(host, pool.first);
  }
  kernel.run_thread();
}

/// A block that yields may shorten the share.
[[gnu::noinline]] void run_share(const grid_job& job, const share& own) {
  const bound_kernel& kernel = job.kernel;
  const std::uint64_t row = own.first / gridDim.x;
  index3 index{static_cast<unsigned>(own.first % gridDim.x), static_cast<unsigned>(row % gridDim.y),
               static_cast<unsigned>(row / gridDim.y)};
  constexpr std::uint64_t most_between_checks = 32;  // For a fault in another worker.
  for (std::uint64_t number = own.first; number < own.end && sticky_error() == cudaSuccess; ++number) {
    blockIdx = index;
    if (job.order.kind != thread_order::forward) {
      run_reordered(kernel, number);
    } else if (index.x < fast_blocks && kernel.run_along_x != nullptr) {
      const std::uint64_t in_row = std::min<unsigned>(gridDim.x, fast_blocks) - index.x;
      kernel.run_along_x(static_cast<unsigned>(std::min({own.end - number, in_row, most_between_checks})));
    } else {
      run_thread_by_thread(kernel);
    }
    if (worker.pool != nullptr) worker.pool->spins.reset(*job.dealer);
    job.dealer->note_progress();
    number += blockIdx.x - index.x;
    index.x = blockIdx.x;
    advance(index, gridDim);
  }
}

void prepare_worker() {
  provide_signal_stack();
  const std::span<const std::byte> own = thread_local_storage_around(&block);
  block.shared_start = reinterpret_cast<std::uintptr_t>(own.data());
  block.shared_bytes = own.size();
  worker.prepared = true;
}

fiber_pool& own_pool() {
  if (worker.pool != nullptr) return *worker.pool;
  // The destructors of globals may launch kernels after the main thread's pool has gone. They get one that stays.
  thread_local const struct owner {
    ~owner() {
      if (worker.pool != nullptr) std::destroy_at(worker.pool);
      std::free(std::exchange(worker.pool, nullptr));
    }
  } own;
  void* const memory = std::aligned_alloc(alignof(fiber_pool), sizeof(fiber_pool));
  if (memory == nullptr) fail_with(cudaErrorLaunchOutOfResources, "there is no memory left for the block's threads");
  worker.pool = new (memory) fiber_pool();
  block.fibers = worker.pool->fibers.data();
  block.warps = worker.pool->warps.data();
  return *worker.pool;
}

/// Sets up what stays the same from one block to the next.
void fit_to_block(fiber_pool& pool, unsigned threads) {
  pool.shape = {};
  if (!pool.stacks.reserve(threads - 1)) {
    report_fault(threadIdx, "there is no address space left for the stacks of the block's threads");
    fault(cudaErrorLaunchOutOfResources);
  }
  index3 thread{0, 0, 0};
  for (unsigned rank = 0; rank < threads; ++rank, advance(thread, blockDim)) {
    pool.fibers[rank].thread = thread;
    pool.fibers[rank].rank = static_cast<unsigned short>(rank);
    if (rank == 0) continue;
    // As after a call, the top word is the return address. It stays null, which ends a backtrace.
    const std::span<std::byte> stack = pool.stack_of(&pool.fibers[rank]);
    pool.stack_tops[rank] = stack.data() + stack.size() - sizeof(void*);
  }
  pool.shape = blockDim;
}

[[noreturn]] void called_by_host() {
  std::fputs("lockstep: host code called a function that only a kernel may call\n", stderr);
  std::abort();
}

[[noreturn]] void escape() {
  watched_thread = nullptr;
  in_vectors = false;
  sanitizer::abandon_frames();
  __builtin_longjmp(worker.escape.data(), 1);
}

/// False if `work` escapes. Nothing is in use after the jump: clang lets `work` reuse the places where it was kept.
template <class Work>
[[gnu::noinline]] bool runs_to_end(Work work) {
  if (__builtin_setjmp(worker.escape.data()) != 0) return false;
  work();
  return true;
}

/// The loop over a block's threads keeps their index in a register, or runs several at once in vectors. To learn which
/// one raised `signal`, the block runs again, a thread at a time. After a fault memory is undefined in any case.
[[gnu::noinline]] std::optional<index3> find_faulty_thread(const grid_job& job, const fault_signal& signal) {
  if (blockDim.x * blockDim.y * blockDim.z == 1) return index3{0, 0, 0};
  if (job.kernel.run_along_x == nullptr || job.kernel.is_checked) return threadIdx;
  const grid_job again{.config = job.config, .kernel = job.kernel, .dealer = job.dealer, .replayed = true};
  worker.job = &again;
  runs_to_end([&] { run_thread_by_thread(job.kernel); });
  worker.job = &job;
  if (!is_same_fault(signal, std::exchange(worker.signal, {}))) return std::nullopt;
  return threadIdx;
}

[[gnu::noinline]] void report_signal(const grid_job& job) {
  const fault_signal signal = std::exchange(worker.signal, {});
  if (!set_sticky_error(error_of(signal))) return;
  const bool promoted = block.running != nullptr;
  const std::string cause = cause_of(signal, running_stack());
  report_fault(promoted ? block.running->thread : find_faulty_thread(job, signal), cause);
}

}  // namespace

fiber* promote() {
  if (!in_kernel()) called_by_host();
  if (worker.job->replayed && !worker.job->kernel.is_compiled) escape();
  fiber_pool& pool = own_pool();
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned rank = thread_rank();
  if (pool.shape.x != blockDim.x || pool.shape.y != blockDim.y || pool.shape.z != blockDim.z)
    fit_to_block(pool, threads);
  use_stacks(pool);

  const bool sanitized = sanitizer::active();
  void (*const start)() = sanitized ? start_sanitized_thread : worker.job->kernel.run_thread;
  for (unsigned later = rank; later < threads; ++later) {
    fiber& f = pool.fibers[later];
    f.saved = {pool.stack_tops[later], nullptr, nullptr, start};
    f.next = later + 1 == threads ? nullptr : &f + 1;
    f.wait = wait_kind::barrier;
    f.depth = f.turns = 0;
  }
  // The short cut for a whole warp goes back to its first lane, past the scheduler.
  const bool forward = worker.job->order.kind == thread_order::forward;
  // It also lets that warp run ahead, which only shared memory could show.
  pool.waits.reset(rank, threads, forward && !sanitized, worker.job->kernel.keeps_pace);
  if (sanitized && forward) link_phase(pool);
  block.events = 0;
  worker.has_named_barriers = false;
  return block.running = pool.first = pool.host = &pool.fibers[rank];
}

fiber* schedule(fiber* self) {
  fiber_pool& pool = *worker.pool;
  if (!sanitizer::active()) return start_phase(pool);
  const bool returned = self->wait == wait_kind::returned;
  fiber* next = pool.following[self->rank];
  if (next == nullptr) next = start_phase(pool);
  if (next != self) sanitizer::switch_fibers(pool, self, next, returned);
  return self;
}

void run_along_x_by_calls(unsigned count) {
  for (run_thread_by_thread(worker.job->kernel); --count != 0 && block.running == nullptr;) {
    ++blockIdx.x;
    run_thread_by_thread(worker.job->kernel);
  }
}

void finish_block() { suspend(block.running, wait_kind::returned, return_event); }

void yield(poll_kind kind, const volatile void* address, const char* place) {
  const unwatched runtime;
  block.patience = full_patience;
  if (!in_kernel()) return static_cast<void>(sched_yield());
  if (sticky_error() != cudaSuccess) fault(sticky_error());  // The thread that this one waits for may be gone.
  if (in_vectors && kind == poll_kind::changed) return;
  fiber* const self = in_vectors ? nullptr : this_fiber();
  fiber_pool& pool = own_pool();
  block_dealer& dealer = *worker.job->dealer;
  dealer.take_back(*worker.blocks, block_number());
  blocks_in_vectors = 0;
  const courtesy owed =
      pool.spins.note(dealer, {kind, address, place}, thread_rank(), in_vectors ? nullptr : &pool.waits);
  if (owed == courtesy::sleep) {
    rest(pool, [&] { usleep(50 * (1 + dealer.workers() / 4)); });
  } else if (owed == courtesy::yield_core || watcher != nullptr) {  // The checker runs one block at a time.
    rest(pool, [] { sched_yield(); });
  }
  if (!in_vectors) suspend(self, wait_kind::yield);
  // A report names each thread that waits, and lanes in step would share out the samples unevenly.
  block.patience = in_vectors && dealer.wants_report() ? 0 : full_patience;
}

void wait_for_grid_in_vectors() { wait_for_grid(own_pool()); }

void fault(int error) {
  if (!in_kernel()) called_by_host();
  set_sticky_error(static_cast<cudaError_t>(error));
  escape();
}

void fault(const fault_signal& signal) {
  worker.signal = signal;
  escape();
}

bool in_kernel() { return worker.job != nullptr; }

void fail_with(cudaError_t error, const char* cause) {
  if (!in_kernel()) called_by_host();
  const unwatched runtime;
  if (set_sticky_error(error)) report_fault(threadIdx, cause);
  escape();
}

void step::fail(const char* cause) { fail_with(cudaErrorLaunchFailure, cause); }
void step::trap() { fail("trap"); }

std::array<named_barrier, 16>& named_barriers() {
  this_fiber();
  auto& barriers = of_thread<std::array<named_barrier, 16>>();
  if (!std::exchange(worker.has_named_barriers, true)) barriers = {};
  return barriers;
}

bool step::is_cooperative() { return in_kernel() && worker.job->config.cooperative; }

const grid_job& running_job() { return *worker.job; }
std::uint64_t jobs_of_worker() { return worker.jobs; }

std::span<const std::byte> running_stack() {
  if (block.running == nullptr || block.running == worker.pool->host) return thread_stack();
  return worker.pool->stack_of(block.running);
}

std::uint64_t block_number() { return blockIdx.x + gridDim.x * (blockIdx.y + std::uint64_t{gridDim.y} * blockIdx.z); }

void run_blocks(const grid_job& job) {
  if (!worker.prepared) prepare_worker();
  const int outer_device = current_device();
  set_current_device(job.device);
  share own;
  ++worker.jobs;
  worker.job = &job;
  worker.blocks = &own;
  running_body = job.kernel.body;
  gridDim = {job.config.grid.x, job.config.grid.y, job.config.grid.z};
  blockDim = {job.config.block.x, job.config.block.y, job.config.block.z};
  const watched_work part(job);
  const default_float_modes modes(job.flushes);
  const bool has_ended = runs_to_end([&] {
    while (job.dealer->deal(own)) run_share(job, own);
  });
  if (!has_ended && block.running != nullptr) sanitizer::abandon_fibers(*worker.pool);
  if (!has_ended && worker.signal.number != 0) report_signal(job);
  if (worker.pool != nullptr) {
    worker.pool->spins.reset(*job.dealer);
    worker.pool->stacks.rest();
  }
  block.running = nullptr;
  running_body = nullptr;
  worker.job = nullptr;
  set_current_device(outer_device);
}

}  // namespace lockstep::detail::cpu
