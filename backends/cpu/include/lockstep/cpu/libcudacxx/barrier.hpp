// <cuda/barrier> and <cuda/std/barrier>.
#pragma once

#include <new>

#include <cuda/std/utility>

#include <lockstep/cpu/libcudacxx/atomic.hpp>
#include <lockstep/cpu/libcudacxx/deadline.hpp>
#include <lockstep/cpu/libcudacxx/group_copy.hpp>
#include <lockstep/cpu/libcudacxx/phase_counter.hpp>

namespace lockstep::detail::cpu {

struct no_completion {
  void operator()() const noexcept {}
};

}  // namespace lockstep::detail::cpu

namespace cuda {

template <thread_scope Scope, class Completion = lockstep::detail::cpu::no_completion>
class barrier {
  using counter = lockstep::detail::cpu::phase_counter;

 public:
  using arrival_token = counter::token;

  barrier() = default;
  constexpr barrier(::std::ptrdiff_t expected, Completion completion = Completion())
      : counter_(counter::expecting(static_cast<::std::uint64_t>(expected))), completion_(completion) {}
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;

  friend void init(barrier* target, ::std::ptrdiff_t expected) { new (target) barrier(expected); }
  friend void init(barrier* target, ::std::ptrdiff_t expected, Completion completion) {
    new (target) barrier(expected, completion);
  }

  static constexpr ::std::ptrdiff_t max() noexcept {
    return Scope == thread_scope_block ? 0xfffff : counter::max_count;
  }

  arrival_token arrive(::std::ptrdiff_t count = 1) {
    return counter_.arrive(static_cast<::std::uint64_t>(count), 0, completion_);
  }
  void arrive_and_drop() { counter_.arrive(1, 1, completion_); }
  void arrive_and_wait() { wait(arrive()); }

  void wait(arrival_token&& token) const { wait_parity(counter::parity(token)); }
  void wait_parity(bool parity) const { counter_.wait(parity, Scope); }

  template <class Duration>
  bool try_wait_for(arrival_token&& token, const Duration& limit) const {
    return try_wait_parity_for(counter::parity(token), limit);
  }
  template <class TimePoint>
  bool try_wait_until(arrival_token&& token, const TimePoint& deadline) const {
    return try_wait_parity_until(counter::parity(token), deadline);
  }
  template <class Duration>
  bool try_wait_parity_for(bool parity, const Duration& limit) const {
    return lockstep::detail::cpu::wait_for_time(Scope, limit, [&] { return counter_.poll(parity, Scope); });
  }
  template <class TimePoint>
  bool try_wait_parity_until(bool parity, const TimePoint& deadline) const {
    return lockstep::detail::cpu::wait_until_time(Scope, deadline, [&] { return counter_.poll(parity, Scope); });
  }

 private:
  counter counter_;
  [[no_unique_address]] Completion completion_;
};

// Each thread's share is copied before it next arrives, so the phase that the copy is bound to ends after the copy.

template <thread_scope Scope, class Completion>
async_contract_fulfillment memcpy_async(void* to, const void* from, ::std::size_t bytes,
                                        barrier<Scope, Completion>& /*barrier*/) {
  __builtin_memcpy(to, from, bytes);
  return async_contract_fulfillment::none;
}

template <class Group, thread_scope Scope, class Completion>
async_contract_fulfillment memcpy_async(const Group& group, void* to, const void* from, ::std::size_t bytes,
                                        barrier<Scope, Completion>& /*barrier*/) {
  lockstep::detail::cpu::copy_share(group, to, from, bytes);
  return async_contract_fulfillment::none;
}

namespace std {

template <class Completion = lockstep::detail::cpu::no_completion>
struct barrier : cuda::barrier<thread_scope_system, Completion> {
  constexpr explicit barrier(::std::ptrdiff_t expected, Completion completion = Completion())
      : cuda::barrier<thread_scope_system, Completion>(expected, completion) {}
};

}  // namespace std
}  // namespace cuda
