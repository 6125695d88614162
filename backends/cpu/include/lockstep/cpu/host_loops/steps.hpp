// The steps of <lockstep/cpu/steps.hpp> for host loops. The runtime runs compiled kernels on fibers through them too.
#pragma once

#include <lockstep/cpu/exchanges.hpp>
#include <lockstep/cpu/host_loops/thread_loop.hpp>

namespace lockstep::detail::cpu {

/// A place in the source, as a default argument. Addresses would not do: compilers copy and merge calls.
struct call_site {
  unsigned long long id;

  call_site(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE())
      : id(reinterpret_cast<unsigned long long>(file) << 17 ^ line) {}
};

namespace step {

inline unsigned lane() { return thread_rank() % 32; }

__attribute__((always_inline)) inline void barrier() { suspend(this_fiber()); }

/// A block barrier that returns how many threads passed true.
inline unsigned count_at_barrier(bool counted) {
  meet(wait_kind::tally, 0, counted ? 1 : 0);
  return static_cast<unsigned>(block.tally);
}

/// A barrier for all threads of a cooperative launch. In any other launch it is a fault.
inline void grid_barrier() { suspend(this_fiber(), wait_kind::grid); }
bool is_cooperative();

/// Whether a warp call needs no meeting.
constexpr bool is_alone(unsigned mask) { return (mask & (mask - 1)) == 0; }

inline void sync_warp(unsigned mask) {
  if (!is_alone(mask)) meet(wait_kind::warp, mask, 0);
}

/// `value` has that many `bytes`.
__attribute__((always_inline)) inline unsigned long long shuffle(unsigned mask, unsigned long long value,
                                                                 size_t /*bytes*/, unsigned from) {
  return value_from(meet(wait_kind::warp, mask, value), from);
}

inline unsigned ballot(unsigned mask, bool vote) { return lanes_with(meet(wait_kind::warp, mask, vote ? 1 : 0), 1); }

inline unsigned match(unsigned mask, unsigned long long value) {
  return lanes_with(meet(wait_kind::warp, mask, value), value);
}

inline unsigned reduce(unsigned mask, unsigned value, reduction how) {
  return is_alone(mask) ? value : reduce_lanes(meet(wait_kind::warp, mask, value), value, how);
}

/// The lanes that have reached the same place. Those at an earlier line go on first.
inline unsigned active_mask(call_site site) { return converge_at(site.id, loop_turn::may_wait); }

inline void block_fence() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);  // One core runs the whole block.
  spin(poll_kind::fence);
}

inline void device_fence() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  spin(poll_kind::fence);
}

using cpu::yield;
[[noreturn]] void trap();
/// A trap that names its cause.
[[noreturn]] void fail(const char* cause);
/// In nanoseconds.
long long clock();

memory_space space_of(const void* pointer);

/// Shared memory is thread-local storage, which lies close to this. Offsets from it fit 32 bits, as on a GPU.
inline size_t shared_origin() { return reinterpret_cast<size_t>(__builtin_thread_pointer()) - (size_t{1} << 24); }
inline size_t shared_offset(const void* pointer) { return reinterpret_cast<size_t>(pointer) - shared_origin(); }
inline void* shared_pointer(size_t offset) { return reinterpret_cast<void*>(offset + shared_origin()); }

/// A load that skips the GPU's first cache sees other blocks' stores, so kernels poll with it.
template <class T>
T load_afresh(const T* address) {
  __asm__ volatile("" ::: "memory");
  spin(poll_kind::read, address);
  return *address;
}

/// The store that such a load waits for.
template <class T>
void store_through(T* address, const T& value) {
  *address = value;
  __asm__ volatile("" ::: "memory");
}

}  // namespace step

/// Submits a grid whose threads each run `body`. One that `borrows` the caller's variables has ended when this returns.
template <class Body>
cudaError_t launch_body(const grid_config& config, const char* name, const Body& body, bool borrows = false) {
  return launch_loops(config, {name, __builtin_addressof(body), run_along_x<Body>, run_thread<Body>},
                      {sizeof(Body), alignof(Body), borrows || !std::is_trivially_destructible<Body>::value});
}

}  // namespace lockstep::detail::cpu
