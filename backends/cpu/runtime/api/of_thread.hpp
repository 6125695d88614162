// A library that is loaded late gets only about 1.5 KB of thread-local storage at fixed offsets, and shares them with
// all others. So whatever is large lies on the heap.
#pragma once

#include <utility>

namespace lockstep::detail::cpu {

/// The calling thread's one `T`. The destructors of globals, which run after the main thread's, get one that stays.
template <class T>
T& of_thread() {
  static __thread T* own;
  if (own == nullptr) [[unlikely]] {
    thread_local const struct owner {
      ~owner() { delete std::exchange(own, nullptr); }
    } at_exit;
    own = new T();
  }
  return *own;
}

}  // namespace lockstep::detail::cpu
