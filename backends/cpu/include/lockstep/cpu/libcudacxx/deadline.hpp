// Waits with a time limit.
#pragma once

#include <chrono>

#include <cuda/std/chrono>

#include <lockstep/cpu/libcudacxx/atomic_operations.hpp>

namespace lockstep::detail::cpu {

// The times are of any type, because the toolkit's cuda::std::chrono is not the standard library's.

template <class TimePoint, class Done>
bool wait_until_time(::cuda::thread_scope scope, const TimePoint& deadline, Done done) {
  for (; !done(); yield_to(scope)) {
    if (TimePoint::clock::now() >= deadline) return false;
  }
  return true;
}

template <class Duration, class Done>
bool wait_for_time(::cuda::thread_scope scope, const Duration& limit, Done done) {
  using period = typename Duration::period;
  const std::chrono::duration<double, std::ratio<period::num, period::den>> length(static_cast<double>(limit.count()));
  return wait_until_time(scope, std::chrono::steady_clock::now() + length, done);
}

}  // namespace lockstep::detail::cpu
