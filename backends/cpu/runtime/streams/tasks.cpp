#include "tasks.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "api/lasting.hpp"
#include "memory/segments.hpp"
#include "scheduler/block_dealer.hpp"
#include "scheduler/watcher.hpp"
#include "scheduler/workers.hpp"
#include "system.hpp"

// A program that has ThreadSanitizer sees this library's locks, but not its atomics.
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);

namespace lockstep::detail::cpu {

struct task {
  enum class stage { waiting, ready, running, finished };

  struct edge {
    task* from;  ///< Null once that has finished.
    task* to;
    edge* next;  ///< From the same task.
  };

  std::function<void()> work;
  runs_on where;
  std::atomic<stage> state = stage::waiting;
  bool is_awaited = false;
  std::size_t unfinished = 0;
  std::vector<edge> incoming;
  edge* outgoing = nullptr;
  watched_task watched;
  task_ptr self;  ///< Until it has finished.
  std::uint64_t number = 0;
  std::uint64_t visit = 0;
  std::uint64_t ready_tick = 0;
  task* previous = nullptr;  ///< Among the ready ones.
  task* next = nullptr;
};

namespace {

using stage = task::stage;
using held_lock = std::unique_lock<std::mutex>;

std::atomic<bool> is_blocking = false;
std::atomic<bool> has_queue = false;
std::atomic<bool> has_exited = false;
thread_local bool is_in_task = false;

/// A kernel may have 512 KB of locals, which a small thread or a coroutine has no room for.
bool has_room_for_kernels() {
  const auto* const frame = static_cast<const std::byte*>(__builtin_frame_address(0));
  return holds(thread_stack(), frame) && frame - thread_stack().data() > 768 * 1024;
}

class task_queue {
 public:
  task_queue() {
    has_queue = true;
    std::atexit([] { has_exited = true; });  // As on a GPU, work that nobody waits for may never run.
  }

  static task_queue& instance() { return lasting<task_queue>(); }

  void add(const task_ptr& made, std::span<const task_ptr> after) {
    made->incoming.reserve(std::ranges::count_if(after, std::not_fn(has_finished)));
    const std::lock_guard lock(mutex_);
    for (const task_ptr& earlier : after) {
      if (has_finished(earlier)) continue;
      earlier->outgoing = &made->incoming.emplace_back(earlier.get(), made.get(), earlier->outgoing);
    }
    made->unfinished = made->incoming.size();
    made->number = ++numbered_;
    made->self = made;
    if (made->unfinished == 0) made->where == runs_on::readiness ? finish(*made) : make_ready(*made);
  }

  void wait(std::span<const task_ptr> targets) {
    held_lock lock(mutex_);
    waiting_tasks_ += is_in_task ? 1 : 0;
    if (targets.size() == 1 && targets[0]->state == stage::ready && can_run_here(*targets[0])) {
      run(*targets[0], lock);
    } else {
      for (const task_ptr& each : leading_to(targets)) {
        while (each->state != stage::finished) advance(*each, targets, lock);
      }
    }
    for (const task_ptr& each : targets) {
      while (!has_finished(each)) advance(*each, targets, lock);
    }
    waiting_tasks_ -= is_in_task ? 1 : 0;
    if (first_ready_ != nullptr && sleepers_ != 0) changed_.notify_all();
  }

  /// The caller runs nothing itself, since it could not leave a kernel that waits for it.
  void give_time(task& target) {
    constexpr std::chrono::milliseconds patience{20};
    held_lock lock(mutex_);
    target.is_awaited = true;
    ++sleepers_;
    while (target.state != stage::finished) {
      lock.unlock();
      const auto long_ago = std::chrono::steady_clock::now() - patience;
      const unsigned hanging = block_dealer::count_hanging(long_ago);
      lock.lock();
      const bool is_stuck = running_ <= hanging + waiting_tasks_ + (host_work_since_ < long_ago ? host_work_ : 0);
      if (target.state == stage::finished || (is_stuck && (first_ready_ == nullptr || running_ >= most_runners))) break;
      if (is_stuck) call_runner();
      changed_.wait_for(lock, 2 * tick);
    }
    --sleepers_;
  }

  void hurry() {
    const std::lock_guard lock(mutex_);
    if (first_ready_ != nullptr && running_ == 0) call_runner();
  }

 private:
  static constexpr std::chrono::milliseconds tick{1};
  static constexpr unsigned most_runners = 128;  // As many kernels as a GPU runs at once.

  static bool can_run_here(const task& which) { return which.where == runs_on::any_thread && has_room_for_kernels(); }

  /// The unfinished tasks that `targets` need, oldest first. If memory runs out, they are left to the background.
  std::vector<task_ptr> leading_to(std::span<const task_ptr> targets) try {
    std::vector<task_ptr> found;
    const auto visit = [&, mark = ++numbered_](task* each) {
      if (each != nullptr && each->self != nullptr && std::exchange(each->visit, mark) != mark)
        found.push_back(each->self);
    };
    for (const task_ptr& each : targets) visit(each.get());
    // NOLINTNEXTLINE(modernize-loop-convert): visits add to the list
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const task::edge& each : found[next]->incoming) visit(each.from);
    }
    std::ranges::sort(found, {}, [](const task_ptr& each) { return each->number; });
    return found;
  } catch (const std::bad_alloc&) {
    return {};
  }

  /// Runs `next`, or else sleeps until one of the `targets` has finished or other work may be free.
  void advance(task& next, std::span<const task_ptr> targets, held_lock& lock) {
    if (next.state == stage::ready && can_run_here(next)) return run(next, lock);
    if (next.state == stage::ready || (first_ready_ != nullptr && running_ == 0)) call_runner();
    for (const task_ptr& each : targets) {
      if (each != nullptr) each->is_awaited = true;
    }
    ++sleepers_;
    changed_.wait(lock);
    --sleepers_;
  }

  void make_ready(task& which) {
    which.state = stage::ready;
    which.ready_tick = ticks_;
    which.previous = std::exchange(last_ready_, &which);
    (which.previous != nullptr ? which.previous->next : first_ready_) = &which;
    if (std::exchange(is_alert_, true)) return;
    has_dispatcher_ = has_dispatcher_ || start_thread([] { instance().dispatch(); }, "lockstep-queue");
    alerted_.notify_one();
  }

  void run(task& which, held_lock& lock) {
    (which.previous != nullptr ? which.previous->next : first_ready_) = which.next;
    (which.next != nullptr ? which.next->previous : last_ready_) = which.previous;
    which.state = stage::running;
    ++running_;
    last_start_ = ticks_;
    const bool is_host_work = which.watched != nullptr && which.where == runs_on::own_thread;
    if (is_host_work) ++host_work_, host_work_since_ = std::chrono::steady_clock::now();
    lock.unlock();
    const bool was_in_task = std::exchange(is_in_task, true);
    if (watcher == nullptr) {
      std::exchange(which.work, nullptr)();
    } else {  // A library that was built for the checker may have been loaded since the task was made.
      watcher->run_task(which.watched != nullptr ? which.watched : watcher->submit({}, nullptr),
                        std::exchange(which.work, nullptr));
    }
    is_in_task = was_in_task;
    lock.lock();
    if (is_host_work) --host_work_;
    --running_;
    finish(which);
  }

  /// Also finishes what then needs no thread. That may be a long chain, so it is no recursion.
  void finish(task& first) {
    first.next = nullptr;
    for (task* done = &first; done != nullptr;) {
      if (done->work) std::exchange(done->work, nullptr)();
      for (task::edge* each = done->outgoing; each != nullptr; each = each->next) {
        each->from = nullptr;
        if (--each->to->unfinished != 0) continue;
        if (each->to->where != runs_on::readiness) {
          make_ready(*each->to);
        } else {
          each->to->next = std::exchange(done->next, each->to);
        }
      }
      done->incoming = std::vector<task::edge>();
      const task_ptr kept = std::move(done->self);
      if (__tsan_release != nullptr) __tsan_release(done);
      done->state = stage::finished;
      if (done->is_awaited) changed_.notify_all();
      done = done->next;
    }
  }

  [[nodiscard]] bool has_work() const { return first_ready_ != nullptr && (!has_exited || sleepers_ != 0); }

  void call_runner() {
    if (!is_runner_due_ && running_ < most_runners) is_runner_due_ = runners_.call(1);
  }

  void run_in_background() {
    held_lock lock(mutex_);
    is_runner_due_ = false;
    while (has_work()) run(*first_ready_, lock);
  }

  /// Ticks while work comes, slowly while some long work runs, and else sleeps.
  void dispatch() {
    constexpr unsigned quiet_ticks = 50;
    for (held_lock lock(mutex_);; ++ticks_) {
      is_alert_ = has_work() || ticks_ - last_start_ < quiet_ticks;
      const auto pause = is_alert_ ? tick : tick * quiet_ticks;
      if (!is_alert_ && running_ == 0) alerted_.wait(lock, [&] { return is_alert_; });
      if (is_alert_ || alerted_.wait_for(lock, pause, [&] { return is_alert_; })) alerted_.wait_for(lock, tick);
      lock.unlock();
      const bool has_idle_core = block_dealer::tend_all(pause);
      lock.lock();
      if (!has_work()) continue;
      const bool has_lain = ticks_ - first_ready_->ready_tick >= (runs_at_once() ? quiet_ticks : 1);
      if (has_lain && (running_ == 0 || has_idle_core || ticks_ - last_start_ >= 10)) call_runner();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable alerted_;
  task* first_ready_ = nullptr;
  task* last_ready_ = nullptr;
  std::uint64_t numbered_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t last_start_ = 0;
  unsigned running_ = 0;
  unsigned sleepers_ = 0;
  unsigned waiting_tasks_ = 0;  ///< Of those that run, the ones that wait for others.
  unsigned host_work_ = 0;      ///< And under the checker, those that need a thread of their own.
  std::chrono::steady_clock::time_point host_work_since_;
  bool has_dispatcher_ = false;
  bool is_alert_ = false;  ///< The dispatcher will look within a tick.
  bool is_runner_due_ = false;
  crew runners_{[this] { run_in_background(); }};
};

}  // namespace

task_ptr submit_task(std::function<void()> work, std::span<const task_ptr> after, runs_on where) {
  const auto made = std::make_shared<task>();
  made->where = work ? where : runs_on::readiness;
  made->work = std::move(work);
  if (watcher != nullptr) {
    std::vector<watched_task> earlier;
    for (const task_ptr& each : after) {
      if (each != nullptr && each->watched != nullptr) earlier.push_back(each->watched);
    }
    made->watched = watcher->submit(earlier, receiving_stream);
    if (made->where == runs_on::readiness) made->where = runs_on::any_thread;
  }
  task_queue::instance().add(made, after);
  return made;
}

bool has_finished(const task_ptr& which) {
  if (which == nullptr) return true;
  if (which->state != stage::finished) return false;
  if (__tsan_acquire != nullptr) __tsan_acquire(which.get());
  return true;
}

bool is_past(const task_ptr& which) {
  return has_finished(which) &&
         (which == nullptr || which->watched == nullptr || watcher->host_has_waited(which->watched));
}

void note_waited(const task_ptr& which, bool to_its_end) {
  if (which != nullptr && which->watched != nullptr) watcher->waited(which->watched, to_its_end);
}

const watched_task& watched_form(const task_ptr& which) { return which->watched; }

void give_time(const task_ptr& which) {
  if (watcher != nullptr && !has_finished(which)) task_queue::instance().give_time(*which);
}

void wait_for(std::span<const task_ptr> tasks) {
  if (!std::ranges::all_of(tasks, has_finished)) task_queue::instance().wait(tasks);
}

cudaError_t not_ready() {
  task_queue::instance().hurry();
  return cudaErrorNotReady;
}

bool has_submitted() { return has_queue; }

bool is_exiting() { return has_exited; }

bool is_launch_blocking() {
  static const bool is_asked = support::environment_variable("CUDA_LAUNCH_BLOCKING") == "1";
  return is_asked;
}

bool runs_at_once() { return is_launch_blocking() || is_blocking.load(std::memory_order_relaxed); }

bool run_work_at_once() {
  is_blocking = true;
  return true;
}

}  // namespace lockstep::detail::cpu
