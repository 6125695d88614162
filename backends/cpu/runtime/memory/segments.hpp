// Which part of the loaded program an address lies in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lockstep::detail::cpu {

enum class segment { none, read_only, writable, thread_local_storage };

/// `thread_local_storage` means the calling thread's.
segment segment_of(const void* address);

/// The calling thread's thread-local storage for the program or library that has `variable` in its own.
std::span<const std::byte> thread_local_storage_around(const void* variable);

/// The calling operating-system thread's own stack.
std::span<const std::byte> thread_stack();

/// What the C library takes from each new thread's stack for thread-local storage, and so for shared memory.
std::size_t thread_local_bytes();

inline bool holds(std::span<const std::byte> range, const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(range.data()) < range.size();
}

}  // namespace lockstep::detail::cpu
