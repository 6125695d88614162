// <cuda/semaphore> and <cuda/std/semaphore>.
#pragma once

#include <climits>

#include <lockstep/cpu/libcudacxx/atomic.hpp>
#include <lockstep/cpu/libcudacxx/deadline.hpp>

namespace cuda {

template <thread_scope Scope, ::std::ptrdiff_t Max = INT_MAX>
class counting_semaphore {
  using count = ::std::conditional_t<Max <= INT_MAX, int, ::std::ptrdiff_t>;

 public:
  constexpr counting_semaphore(::std::ptrdiff_t permits = 0) : permits_(static_cast<count>(permits)) {}

  static constexpr ::std::ptrdiff_t max() noexcept { return Max; }

  void release(::std::ptrdiff_t permits = 1) { permits_.fetch_add(static_cast<count>(permits), memory_order_release); }

  bool try_acquire() noexcept {
    for (count seen = permits_.load(memory_order_relaxed); seen > 0;) {
      if (permits_.compare_exchange_weak(seen, seen - 1, memory_order_acquire)) return true;
    }
    return false;
  }

  void acquire() {
    lockstep::detail::cpu::wait_until(Scope, [&] { return try_acquire(); });
  }
  template <class Duration>
  bool try_acquire_for(const Duration& limit) {
    return lockstep::detail::cpu::wait_for_time(Scope, limit, [&] { return try_acquire(); });
  }
  template <class TimePoint>
  bool try_acquire_until(const TimePoint& deadline) {
    return lockstep::detail::cpu::wait_until_time(Scope, deadline, [&] { return try_acquire(); });
  }

 private:
  atomic<count, Scope> permits_;
};

template <thread_scope Scope>
using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {

template <::std::ptrdiff_t Max = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, Max>;
using binary_semaphore = counting_semaphore<1>;

}  // namespace std
}  // namespace cuda
