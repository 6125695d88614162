// What the runtime tells the checker (backends/cpu/checker). Only a program that was built for the checker has one.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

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
  /// The program has tried to free what it may not.
  virtual void refuse_free(const void* pointer) = 0;

  /// Whether a copy or a set may touch the bytes from `offset` up to `offset + bytes`.
  virtual bool admit(const void* pointer, std::size_t offset, std::size_t bytes) = 0;
  /// Rows of `width` bytes have been copied or set.
  virtual void transferred(cudaStream_t stream, std::size_t width, std::size_t rows,
                           const std::function<transfer_row(std::size_t)>& row) = 0;

  /// Calls `run`, which does a library's work.
  virtual void library_call(const char* name, cudaStream_t stream,
                            const std::function<void(const admission&)>& run) = 0;

  /// The runtime is about to touch these bytes for the running CUDA thread.
  virtual void service_access(const void* pointer, std::size_t bytes, service_use use) = 0;

  /// Host code that was built for the checker is about to touch these bytes.
  virtual void host_access(const void* pointer, std::size_t bytes, bool writes, bool is_plain) = 0;

  virtual void record(cudaEvent_t event, cudaStream_t stream) = 0;
  virtual void stream_waits(cudaStream_t stream, cudaEvent_t event) = 0;
  virtual void host_waits(cudaStream_t stream) = 0;
  virtual void host_waits(cudaEvent_t event) = 0;
  virtual void host_waits_for_device() = 0;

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
