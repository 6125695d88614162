// <cuda/latch> and <cuda/std/latch>.
#pragma once

#include <lockstep/cpu/libcudacxx/atomic.hpp>

namespace cuda {

template <thread_scope Scope>
class latch {
 public:
  constexpr explicit latch(::std::ptrdiff_t expected) : due_(expected) {}

  static constexpr ::std::ptrdiff_t max() noexcept { return PTRDIFF_MAX; }

  void count_down(::std::ptrdiff_t count = 1) { due_.fetch_sub(count, memory_order_release); }
  bool try_wait() const noexcept { return due_.load(memory_order_acquire) == 0; }
  void wait() const {
    lockstep::detail::cpu::wait_until(Scope, [&] { return try_wait(); });
  }
  void arrive_and_wait(::std::ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

 private:
  atomic<::std::ptrdiff_t, Scope> due_;
};

namespace std {

using latch = cuda::latch<thread_scope_system>;

}  // namespace std
}  // namespace cuda
