#include "workers.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include <lockstep/cpu/processor.hpp>

#include "api/lasting.hpp"
#include "api/machine.hpp"
#include "brief_spin.hpp"
#include "memory/segments.hpp"

namespace lockstep::detail::cpu {
namespace {

/// OMP_PROC_BIND pins the program's threads, and ours would inherit one core from them.
void allow_all_places(pthread_attr_t& attributes) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int core : members) CPU_SET(core, &cores);
  }
  if (CPU_COUNT(&cores) != 0) pthread_attr_setaffinity_np(&attributes, sizeof cores, &cores);
}

}  // namespace

unsigned usable_cores() {
  static const bool is_named = std::getenv("OMP_NUM_THREADS") != nullptr;
  static const int all = omp_get_num_procs();
  const int asked = omp_get_max_threads();
  return is_named || asked != all ? asked : std::min<unsigned>(all, cpu_quota());
}

bool start_thread(void (*body)(), const char* name) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int own : {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGSYS, SIGPROF}) sigdelset(&blocked, own);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setsigmask_np(&attributes, &blocked);
  pthread_attr_setstacksize(&attributes, (std::size_t{8} << 20) + thread_local_bytes());
  allow_all_places(attributes);
  const auto start = [](void* function) -> void* { return reinterpret_cast<void (*)()>(function)(), nullptr; };
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, start, reinterpret_cast<void*>(body));
  pthread_attr_destroy(&attributes);
  if (failure == 0) {
    pthread_setname_np(thread, name);
    pthread_detach(thread);
  } else if (static std::atomic<bool> said = false; !said.exchange(true)) {
    std::fprintf(stderr, "lockstep: cannot start a thread: %s\n", std::strerror(failure));
  }
  return failure == 0;
}

class worker_pool {
 public:
  static worker_pool& instance() { return lasting<worker_pool>(); }

  bool offer(crew& wanted, unsigned count) {
    const std::lock_guard lock(mutex_);
    wanted.was_called_ = true;
    if (wanted.seats_ == 0) *link_to(nullptr) = &wanted;
    wanted.seats_ += count;
    for (seats_ += count; awake_ < seats_; ++awake_) {
      if (sleepers_ != nullptr) {
        sleepers_->is_woken = true;
        std::exchange(sleepers_, sleepers_->next)->woken.notify_one();
      } else if (!start_thread([] { instance().serve(); }, "lockstep-worker")) {
        return false;
      }
    }
    return true;
  }

  void disband(crew& done) {
    const auto all_left = [&] { return done.at_work_ == 0; };
    spin_briefly(all_left);
    std::unique_lock lock(mutex_);
    ++waiting_;
    left_.wait(lock, all_left);
    --waiting_;
    if (done.seats_ != 0) close(done, done.seats_);
    done.was_called_ = false;
  }

 private:
  struct sleeper {
    sleeper* next;
    bool is_woken = false;
    std::condition_variable woken = {};
  };

  crew** link_to(const crew* which) {
    crew** link = &hiring_;
    while (*link != which) link = &(*link)->next_;
    return link;
  }

  void close(crew& which, unsigned seats) {
    seats_ -= seats;
    which.seats_ -= seats;
    if (which.seats_ == 0) *link_to(&which) = std::exchange(which.next_, nullptr);
  }

  void serve() {
    std::unique_lock lock(mutex_);
    for (bool stays = true; stays;) {
      while (hiring_ != nullptr) join(*hiring_, lock);
      lock.unlock();
      const bool was_wanted = spin_briefly([&] { return seats_ != 0; });
      lock.lock();
      stays = was_wanted || hiring_ != nullptr || sleep(lock);
    }
  }

  void join(crew& which, std::unique_lock<std::mutex>& lock) {
    close(which, 1);
    ++which.at_work_;
    --awake_;
    lock.unlock();
    which.work_();
    lock.lock();
    ++awake_;
    if (--which.at_work_ == 0 && waiting_ != 0) left_.notify_all();
  }

  /// The last to fall asleep is woken first. False for one that has not been needed for long, and gives its memory up.
  bool sleep(std::unique_lock<std::mutex>& lock) {
    sleeper self{sleepers_};
    sleepers_ = &self;
    --awake_;
    if (self.woken.wait_for(lock, std::chrono::seconds(10), [&] { return self.is_woken; })) return true;
    sleeper** link = &sleepers_;
    while (*link != &self) link = &(*link)->next;
    *link = self.next;
    return false;
  }

  std::mutex mutex_;
  std::condition_variable left_;
  crew* hiring_ = nullptr;
  sleeper* sleepers_ = nullptr;
  unsigned waiting_ = 0;
  unsigned awake_ = 0;  ///< The workers that will look for a seat by themselves.
  alignas(64) std::atomic<unsigned> seats_ = 0;
};

bool crew::call(unsigned count) { return count == 0 || worker_pool::instance().offer(*this, count); }

void crew::disband() {
  if (was_called_) worker_pool::instance().disband(*this);
}

}  // namespace lockstep::detail::cpu
