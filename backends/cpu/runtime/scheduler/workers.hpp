// The runtime's own threads. They start when they are first needed, and sleep while they are idle.
#pragma once

#include <atomic>
#include <functional>

namespace lockstep::detail::cpu {

/// Starts a detached thread, with room for any kernel and none of the program's signals. Prints why if it cannot.
bool start_thread(void (*body)(), const char* name);

/// Workers that each call one function.
class crew {
 public:
  explicit crew(std::function<void()> work) : work_(std::move(work)) {}
  crew(const crew&) = delete;
  crew& operator=(const crew&) = delete;

  /// Asks for `count` more. False if the system has no more threads.
  bool call(unsigned count);

  /// Waits until none is at work. Those yet to begin then never do, so a worker that has no core delays nobody.
  void disband();

 private:
  friend class worker_pool;

  std::function<void()> work_;
  std::atomic<bool> was_called_ = false;
  std::atomic<unsigned> at_work_ = 0;
  // The pool's mutex guards these.
  unsigned seats_ = 0;
  crew* next_ = nullptr;
};

}  // namespace lockstep::detail::cpu
