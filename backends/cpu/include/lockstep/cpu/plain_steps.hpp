// The steps of steps.hpp, for a kernel that nothing watches.
#pragma once

#include <lockstep/cpu/thread_loop.hpp>

namespace lockstep::detail::cpu::plain {

constexpr bool watched = false;

/// `kernel` is valid while this and the body exist.
struct binding {
  template <class Body>
  binding(const char* name, const Body& body)
      : kernel{name, __builtin_addressof(body), run_along_x<Body>, run_thread<Body>} {}

  bound_kernel kernel;
};

__attribute__((always_inline)) inline void barrier() {
  if (LOCKSTEP_IS_SPLIT) return split::lockstep_split_barrier();
  suspend(this_fiber());
}

/// A block barrier that returns how many threads passed true.
inline int count_at_barrier(bool counted) {
  if (LOCKSTEP_IS_SPLIT) return split::count_at_barrier(counted);
  cpu::meet(wait_kind::tally, 0, counted ? 1 : 0);
  return static_cast<int>(block.tally);
}

/// A barrier for all threads of a cooperative launch. In any other launch it is a fault.
inline void grid_barrier() { suspend(this_fiber(), wait_kind::grid); }

/// Lets the other threads of a promoted block run.
inline void let_block_run() { suspend(block.running, wait_kind::yield); }

/// Whether a warp call needs no meeting.
constexpr bool is_alone(unsigned mask) { return (mask & (mask - 1)) == 0; }

__attribute__((always_inline)) inline exchange meet(warp_call /*call*/, unsigned mask, unsigned long long value) {
  return cpu::meet(wait_kind::warp, mask, value);
}

/// The lanes that have reached the same place.
inline unsigned converge(unsigned long long place) { return cpu::meet(wait_kind::converge, 0, place).lanes; }

/// A shuffle has read that lane.
inline void take_from(unsigned /*mask*/, unsigned /*lane*/) {}

/// Spans one atomic function, whatever instructions make it up.
struct atomic {
  atomic(const void* /*address*/, size_t /*bytes*/, atomic_use /*use*/) {}
  ~atomic() {}  // A trivial one would make these unused variables.
};

/// The next atomic function was given this memory order.
inline void order_as(int /*order*/) {}

/// A load that skips the GPU's first cache sees other blocks' stores, so kernels poll with it.
template <class T>
T load_afresh(const T* address) {
  __asm__ volatile("" ::: "memory");
  spin(true);
  return *address;
}

/// The store that such a load waits for.
template <class T>
void store_through(T* address, const T& value) {
  *address = value;
  __asm__ volatile("" ::: "memory");
}

/// Shared memory is thread-local storage, which lies close to this. Offsets from it fit 32 bits, as on a GPU.
inline size_t shared_origin() { return reinterpret_cast<size_t>(__builtin_thread_pointer()) - (size_t{1} << 24); }
inline size_t shared_offset(const void* pointer) { return reinterpret_cast<size_t>(pointer) - shared_origin(); }
inline void* shared_pointer(size_t offset) { return reinterpret_cast<void*>(offset + shared_origin()); }

}  // namespace lockstep::detail::cpu::plain
