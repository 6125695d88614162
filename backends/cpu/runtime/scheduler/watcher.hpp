// What the runtime tells the checker (backends/cpu/checker). A program has one under `lockstep check`, or if it
// was built with --check.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <lockstep/pools.h>
#include <lockstep/checker.hpp>
#include <lockstep/cpu/grid.hpp>

#include "memory/allocations.hpp"
#include "programs/abi.hpp"
#include "programs/manifest.hpp"
#include "streams/library_work.hpp"

namespace lockstep::detail::cpu {

struct grid_job;

namespace checked {
struct launch;
struct thread;
}  // namespace checked

/// The checker's record of a task.
using watched_task = std::shared_ptr<checked::launch>;

/// One row of a copy, or without `from`, of a set.
struct transfer_row {
  std::byte* to;
  const std::byte* from;
};

/// An asynchronous copy names its target when it begins, and writes it when it is awaited.
enum class service_use { read, write, copy_begins };

class runtime_watcher {
 public:
  /// Takes the place of the C library's allocator. Null if there is no memory.
  virtual void* allocate(std::size_t bytes, std::size_t alignment, allocation_kind kind) = 0;
  virtual void adopt(const allocation_record& record) = 0;
  virtual void release(const allocation_record& record) = 0;
  /// All memory is about to be released, without the program's asking for each.
  virtual void reset() = 0;
  /// The host frees this without waiting for the device.
  virtual void free_at_once(const void* pointer) = 0;
  /// The running task is where this allocation lies in its stream.
  virtual void allocate_in_order(const void* pointer) = 0;
  /// The program has tried to free what it may not.
  virtual void refuse_free(const void* pointer) = 0;

  /// Whether a copy or a set may touch the bytes from `offset` up to `offset + bytes`.
  virtual bool admit(const void* pointer, std::size_t offset, std::size_t bytes) = 0;
  /// Rows of `width` bytes have been copied or set.
  virtual void transferred(std::size_t width, std::size_t rows,
                           const std::function<transfer_row(std::size_t)>& row) = 0;
  /// The task is a copy that on a GPU reads this pageable source only when its turn comes.
  virtual void borrow(const watched_task& copy, const void* source, std::size_t bytes) = 0;

  /// Calls `run`, which does a library's work.
  virtual void library_call(const char* name, const std::function<void(const admission&)>& run) = 0;

  /// The runtime is about to touch these bytes for the running CUDA thread.
  virtual void service_access(const void* pointer, std::size_t bytes, service_use use) = 0;

  /// Host code that was built for the checker is about to touch these bytes.
  virtual void host_access(const void* pointer, std::size_t bytes, bool writes, bool is_plain) = 0;

  /// Host code is about to touch its own twin of a device variable.
  virtual void host_touches_twin(const char* name, bool writes) = 0;
  /// Whether the checker has caused this segmentation fault, of the code at `code`, which may now go on.
  virtual bool host_faults(const void* pointer, const void* code) = 0;
  virtual void declare_pool(lockstep_pool_step step, const void* start, std::size_t bytes, const char* name) = 0;

  /// A launch has failed that returns no status.
  virtual void refuse_launch(const char* kernel, const grid_config& config, cudaError_t status) = 0;
  /// The calling thread has asked for its last error.
  virtual void read_last_error() = 0;

  /// A task is to follow `after`, and all that its caller has waited for. `stream` may be null.
  virtual watched_task submit(std::span<const watched_task> after, const CUstream_st* stream) = 0;
  virtual void run_task(const watched_task& task, const std::function<void()>& work) = 0;
  /// The caller, which is the running task or else the host, has waited for the task, or only until its turn came.
  virtual void waited(const watched_task& task, bool to_its_end) = 0;
  /// The same for all that has started.
  virtual void waited_for_all() = 0;
  virtual bool host_has_waited(const watched_task& task) = 0;
  /// The running task calls a function of the host's.
  virtual void call_host() = 0;

  /// Calls `run`, in which the workers run `job`.
  virtual void launch(grid_job& job, const std::function<void()>& run) = 0;
  /// These two span a worker's part in a launch. They may nest.
  virtual void enter(const grid_job& job) = 0;
  virtual void leave(const grid_job& job) = 0;
  /// Calls `wait`, during which other workers may run.
  virtual void stand_aside(const std::function<void()>& wait) = 0;
  /// The thread of this rank waits for lanes that wait somewhere else.
  virtual void deadlock(unsigned rank) = 0;
  virtual bool is_shared(const void* pointer) = 0;

  /// Returns zeroed memory for a device variable, unless it has some at `address`.
  virtual void* add_variable(void* address, const manifest::symbol& variable) = 0;
  /// Whether kernels are to be finished with `--coverage`.
  virtual bool counts_lines() = 0;
  /// Its lines count, whether or not they ever run.
  virtual void add_code(const unit_image& image) = 0;
  /// The host's stubs of kernels are no places of the program's own.
  virtual void add_stubs(std::span<const host_symbol> symbols) = 0;
  /// What take the places of `runtime_services` and of a kernel's `run_thread`.
  virtual const any_function* services() = 0;
  virtual any_function thread_runner() = 0;

  virtual std::vector<checker::report> take_reports() = 0;

 protected:
  ~runtime_watcher() = default;
};

/// Null in a program that has none. Set before the program's constructors run.
extern runtime_watcher* watcher;

/// The CUDA thread whose own code is running, if the checker watches it.
extern __thread checked::thread* watched_thread;

/// Spans the runtime's work for a kernel. That shares templates with the program, whose copies are instrumented.
class unwatched {
 public:
  unwatched() : thread_(std::exchange(watched_thread, nullptr)) {}
  unwatched(const unwatched&) = delete;
  unwatched& operator=(const unwatched&) = delete;
  ~unwatched() { watched_thread = thread_; }

 private:
  checked::thread* thread_;
};

/// Spans a worker's part in a launch.
class watched_work {
 public:
  explicit watched_work(const grid_job& job) : job_(job) {
    if (watcher != nullptr) watcher->enter(job_);
  }
  watched_work(const watched_work&) = delete;
  watched_work& operator=(const watched_work&) = delete;
  ~watched_work() {
    if (watcher != nullptr) watcher->leave(job_);
  }

 private:
  const grid_job& job_;
};

/// For a worker that waits for other workers.
template <class Wait>
void stand_aside(Wait wait) {
  watcher != nullptr ? watcher->stand_aside(wait) : wait();
}

}  // namespace lockstep::detail::cpu
