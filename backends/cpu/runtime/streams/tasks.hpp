// The device's work, as tasks that wait for each other.
//
// Whoever waits for a task runs it, so a launch and a wait cost no change of thread. What has lain ready for a moment
// starts in the background, and so does what is next when all that runs is spinning, or takes long.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include <lockstep/cpu/runtime_types.h>

namespace lockstep::detail::cpu {

namespace checked {
struct launch;
}

struct task;
using task_ptr = std::shared_ptr<task>;

enum class runs_on {
  any_thread,
  own_thread,  ///< For a host function, which may take locks that a waiting thread holds.
  readiness,   ///< Under the queue's lock, as soon as it is ready: for what takes no time, and calls nothing.
};

/// `work` runs once, when all of `after` have finished, and is then destroyed. It may be empty, and may itself submit
/// tasks and wait for them. A null task counts as finished.
task_ptr submit_task(std::function<void()> work, std::span<const task_ptr> after, runs_on where = runs_on::any_thread);

bool has_finished(const task_ptr& which);

/// Whether nothing need be ordered after it any more. To the checker, that is once the host has waited for it.
bool is_past(const task_ptr& which);

/// Runs only these and what they wait for: any other task might wait for the caller.
void wait_for(std::span<const task_ptr> tasks);
inline void wait_for(const task_ptr& which) { wait_for({&which, 1}); }

/// Tells the checker that the program knows the task to have ended, or only its turn to have come.
void note_waited(const task_ptr& which, bool to_its_end = true);

const std::shared_ptr<checked::launch>& watched_form(const task_ptr& which);

/// Under the checker, a call returns when its work has ended, or when all that runs may be waiting for the caller.
void give_time(const task_ptr& which);

/// The stream that the calling thread adds tasks to, for the checker to name.
inline thread_local const CUstream_st* receiving_stream = nullptr;

/// The answer to a query about unfinished work. Its caller is likely to go on asking, so that work starts now.
cudaError_t not_ready();

/// Whether any task ever was.
bool has_submitted();

/// Whether `main` has ended.
bool is_exiting();

/// Whether CUDA_LAUNCH_BLOCKING is set.
bool is_launch_blocking();

/// Whether each call waits for the work that it submits: under CUDA_LAUNCH_BLOCKING, or Thrust's OpenMP system.
bool runs_at_once();

}  // namespace lockstep::detail::cpu
