// The steps of <lockstep/cpu/steps.hpp> under the compiler. host_loops/steps.hpp has the same names.
#pragma once

#include <lockstep/cpu/vector_types.h>
#include <lockstep/cpu/compiled/c_library.hpp>
#include <lockstep/cpu/compiled/primitives.hpp>

// The compiler gives each thread its own.
extern const __device__ uint3 threadIdx __asm__("lockstep_thread_index");
extern const __device__ uint3 blockIdx __asm__("lockstep_block_index");
extern const __device__ dim3 blockDim __asm__("lockstep_block_extent");
extern const __device__ dim3 gridDim __asm__("lockstep_grid_extent");
constexpr int warpSize = 32;

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

inline unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// The compiler tells one call from another by itself.
struct call_site {};

namespace step {

inline unsigned lane() { return lockstep_device_lane(); }
inline void barrier() { lockstep_device_barrier(); }
inline unsigned count_at_barrier(bool counted) { return lockstep_device_count_at_barrier(counted); }
inline void grid_barrier() { lockstep_device_grid_barrier(); }
inline bool is_cooperative() { return lockstep_device_is_cooperative() != 0; }

inline void sync_warp(unsigned mask) { lockstep_device_sync_warp(mask); }
inline unsigned ballot(unsigned mask, bool vote) { return lockstep_device_ballot(mask, vote); }
inline unsigned match(unsigned mask, unsigned long long value) { return lockstep_device_match(mask, value); }
inline unsigned reduce(unsigned mask, unsigned value, reduction how) {
  return lockstep_device_reduce(mask, value, how);
}
inline unsigned active_mask(call_site /*site*/) { return lockstep_device_active_mask(); }

inline unsigned long long shuffle(unsigned mask, unsigned long long value, size_t bytes, unsigned from) {
  const unsigned long long low = lockstep_device_shuffle(mask, static_cast<unsigned>(value), from);
  if (bytes <= 4) return low;
  return low | static_cast<unsigned long long>(lockstep_device_shuffle(mask, static_cast<unsigned>(value >> 32), from))
                   << 32;
}

inline void block_fence() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void device_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void yield() { lockstep_device_yield(); }
[[noreturn]] inline void trap() { lockstep_device_trap(); }
[[noreturn]] inline void fail(const char* cause) { lockstep_device_fail(cause); }
inline long long clock() { return static_cast<long long>(lockstep_device_clock()); }

inline memory_space space_of(const void* pointer) { return lockstep_device_space_of(pointer); }
inline size_t shared_offset(const void* pointer) { return lockstep_device_shared_offset(pointer); }
inline void* shared_pointer(size_t offset) { return lockstep_device_shared_pointer(static_cast<unsigned>(offset)); }

/// The widest word that divides a `T` into aligned parts.
template <class T>
using part_of =
    typename std::conditional<(alignof(T) >= 8), unsigned long long,
                              typename std::conditional<alignof(T) == 4, unsigned,
                                                        typename std::conditional<alignof(T) == 2, unsigned short,
                                                                                  unsigned char>::type>::type>::type;

template <class T>
T load_afresh(const T* address) {
  part_of<T> parts[sizeof(T) / sizeof(part_of<T>)];
  const auto* from = reinterpret_cast<const volatile part_of<T>*>(address);
  for (auto& part : parts) part = *from++;
  return __builtin_bit_cast(T, parts);
}

template <class T>
void store_through(T* address, const T& value) {
  const auto* const parts = reinterpret_cast<const part_of<T>*>(__builtin_addressof(value));
  for (size_t i = 0; i < sizeof(T) / sizeof(part_of<T>); ++i)
    reinterpret_cast<volatile part_of<T>*>(address)[i] = parts[i];
}

#define LOCKSTEP_FETCH(name, builtin)      \
  template <class T>                       \
  T name(T* address, T value, int order) { \
    return builtin(address, value, order); \
  }
LOCKSTEP_FETCH(atomic_add, __atomic_fetch_add)
LOCKSTEP_FETCH(atomic_and, __atomic_fetch_and)
LOCKSTEP_FETCH(atomic_or, __atomic_fetch_or)
LOCKSTEP_FETCH(atomic_xor, __atomic_fetch_xor)
LOCKSTEP_FETCH(atomic_min, __atomic_fetch_min)
LOCKSTEP_FETCH(atomic_max, __atomic_fetch_max)
#undef LOCKSTEP_FETCH

template <class T>
T atomic_exchange(T* address, T value, int order) {
  __atomic_exchange(address, &value, &value, order);
  return value;
}

template <class T>
T atomic_compare(T* address, T expected, T value, int order) {
  __atomic_compare_exchange(address, &expected, &value, false, order, __ATOMIC_RELAXED);
  return expected;
}

template <class T>
T atomic_load(const T* address, int order) {
  T value;
  __atomic_load(const_cast<T*>(address), &value, order);
  return value;
}

template <class T, class Change>
T atomic_update(T* address, Change change) {
  for (T old = atomic_load(address, plain_order);;) {
    const T seen = atomic_compare(address, old, change(old), plain_order);
    if (same_bits(seen, old)) return old;
    old = seen;
  }
}

inline unsigned atomic_increment(unsigned* address, unsigned most) { return lockstep_atomic_increment(address, most); }
inline unsigned atomic_decrement(unsigned* address, unsigned most) { return lockstep_atomic_decrement(address, most); }

inline __uint128_t wide_compare(void* address, __uint128_t expected, __uint128_t value) {
  lockstep_atomic_wide_compare(address, &expected, &value);
  return expected;
}

inline __uint128_t wide_exchange(void* address, __uint128_t value) {
  lockstep_atomic_wide_exchange(address, &value);
  return value;
}

}  // namespace step
}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
