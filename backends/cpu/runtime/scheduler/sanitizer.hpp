// Tells AddressSanitizer of each change of stack, and of frames that are abandoned instead of unwound.
#pragma once

#include "fiber_pool.hpp"

// Weak, because it is the program that is built with AddressSanitizer or without, not this library.
extern "C" [[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, std::size_t size);

namespace lockstep::detail::cpu::sanitizer {

inline bool active() { return __sanitizer_start_switch_fiber != nullptr; }

/// The first thing that a new fiber does.
void fiber_started();

/// Returns when `self` is resumed.
void switch_fibers(const fiber_pool& pool, fiber* self, fiber* next, bool self_returned);

/// Before a jump out of the running thread's frames.
void abandon_frames();

/// After that jump, back on the worker's own stack, if the block had been promoted.
void abandon_fibers(const fiber_pool& pool);

/// Whether `address` is a local of the running thread that the sanitizer has moved off its stack.
bool is_moved_local(const void* address);

}  // namespace lockstep::detail::cpu::sanitizer
