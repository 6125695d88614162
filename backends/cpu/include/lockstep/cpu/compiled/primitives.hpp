// What device code asks of the machine under the compiler. On fibers the runtime serves these, and in vectors the
// bodies of compiler/device/vector.cpp. They take only scalars and pointers, which the GPU's calling convention and the
// CPU's pass alike.
#pragma once

#include <lockstep/cpu/operations.hpp>
#include <lockstep/cpu/poll_kind.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// The first of the three numbers of each index.
enum index_number : unsigned { thread_index = 0, block_index = 3, block_extent = 6, grid_extent = 9 };

extern "C" {

/// `number` is a constant: an `index_number`, plus 0, 1 or 2 for the axis.
__attribute__((const)) unsigned lockstep_device_index(unsigned number) noexcept;
__attribute__((const)) unsigned lockstep_device_lane() noexcept;
/// Whether the caller runs in vectors. Only tests may ask.
__attribute__((const)) unsigned lockstep_device_is_split() noexcept;

// Threads that have returned count as arrived.

void lockstep_device_barrier() noexcept;
/// Returns how many threads passed a `counted` that is not 0.
unsigned lockstep_device_count_at_barrier(unsigned counted) noexcept;
void lockstep_device_grid_barrier() noexcept;
/// One of PTX's 16 barriers, for `threads` threads in whole warps. If the caller `waits`, it gets the count as above.
unsigned lockstep_device_named_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted) noexcept;

// The lanes of `mask` that have not returned take part.

void lockstep_device_sync_warp(unsigned mask) noexcept;
/// The `value` of lane `from`, which is below 32; zero if that lane takes no part.
unsigned lockstep_device_shuffle(unsigned mask, unsigned value, unsigned from) noexcept;
unsigned lockstep_device_ballot(unsigned mask, unsigned vote) noexcept;
/// The lanes that pass the caller's `value`.
unsigned lockstep_device_match(unsigned mask, unsigned long long value) noexcept;
unsigned lockstep_device_reduce(unsigned mask, unsigned value, reduction how) noexcept;
/// The lanes that have come to this call together, through the same calls.
unsigned lockstep_device_active_mask() noexcept;
/// The compiler's form of that on fibers, with a number for the place, and what it calls on entering and leaving a
/// function that has such places.
unsigned lockstep_device_converge(unsigned point, loop_turn turn) noexcept;
void lockstep_change_depth(int by) noexcept;

/// Lets other threads run. A loop with an atomic, a fence or a volatile load does so by itself.
void lockstep_device_yield() noexcept;
[[noreturn]] void lockstep_device_trap() noexcept;
/// A trap that names its cause.
[[noreturn]] void lockstep_device_fail(const char* cause) noexcept;
/// Prints `words`, and fails the launch with `cudaErrorNotSupported`.
[[noreturn]] void lockstep_device_lacks(const char* words) noexcept;
/// Ends the calling thread.
[[noreturn]] void lockstep_device_exit() noexcept;

/// In nanoseconds.
unsigned long long lockstep_device_clock() noexcept;
/// Of the running launch, and of the device.
__attribute__((const)) unsigned lockstep_device_is_cooperative() noexcept;
__attribute__((const)) unsigned lockstep_device_dynamic_shared_bytes() noexcept;
__attribute__((const)) unsigned lockstep_device_static_shared_bytes() noexcept;
__attribute__((const)) unsigned lockstep_device_multiprocessors() noexcept;
/// The multiprocessor that runs the block.
__attribute__((const)) unsigned lockstep_device_multiprocessor() noexcept;

/// Shared memory has addresses of 32 bits. In every other space an address is the generic one.
__attribute__((const)) unsigned lockstep_device_shared_offset(const void* pointer) noexcept;
__attribute__((const)) void* lockstep_device_shared_pointer(unsigned offset) noexcept;
__attribute__((const)) memory_space lockstep_device_space_of(const void* pointer) noexcept;

// The atomics that clang has no builtin for. The wide ones leave the old 16 bytes in their second argument.

unsigned lockstep_atomic_increment(unsigned* address, unsigned most) noexcept;
unsigned lockstep_atomic_decrement(unsigned* address, unsigned most) noexcept;
void lockstep_atomic_wide_compare(void* address, __uint128_t* expected, const __uint128_t* value) noexcept;
void lockstep_atomic_wide_exchange(void* address, __uint128_t* value) noexcept;
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
