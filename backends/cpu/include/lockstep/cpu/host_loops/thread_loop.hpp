// Runs a callable once for each thread of a block.
#pragma once

#include <type_traits>

#include <lockstep/cpu/grid.hpp>
#include <lockstep/cpu/switching.hpp>

namespace lockstep::detail::cpu {

/// Gives a thread its own copy of the arguments. As on a GPU, that runs no constructor and no destructor.
template <class Body>
__attribute__((always_inline)) inline void run_copy(const Body& body, std::true_type /*trivial*/) {
  Body own = body;
  own();
}

template <class Body>
__attribute__((always_inline)) inline void run_copy(const Body& body, std::false_type /*trivial*/) {
  alignas(Body) unsigned char own[sizeof(Body)];
  __builtin_memcpy(own, static_cast<const void*>(__builtin_addressof(body)), sizeof(Body));
  (*__builtin_launder(reinterpret_cast<Body*>(own)))();
}

template <class Body>
__attribute__((always_inline)) inline void run_copy(const Body& body) {
  run_copy(body, std::is_trivially_copy_constructible<Body>());
}

/// Runs a block's threads in order, until one of them promotes it. Returns whether none did.
template <class Body>
__attribute__((always_inline)) inline bool run_until_promoted(const Body& body, unsigned block_x, unsigned width) {
  const auto first = static_cast<int>(block_x * width);
  for (unsigned row = 0, rows = blockDim.y * blockDim.z, y = 0, z = 0; row < rows; ++row) {
    threadIdx.y = y;
    threadIdx.z = z;
    // Counting the global index, as a signed number, lets `int i = blockIdx.x * blockDim.x + threadIdx.x` fold to it.
    for (int global = first; global < first + static_cast<int>(width); ++global) {
      threadIdx.x = static_cast<unsigned>(global - first);
      run_copy(body);
      if (__builtin_expect(block.running != nullptr, 0)) return false;
      threadIdx.x = 0;  // Makes the store above dead in a kernel without calls.
    }
    if (++y == blockDim.y) y = 0, ++z;
  }
  return true;
}

/// Out of line only to make `body` a restricted pointer, so that the arguments stay in registers.
template <class Body>
__attribute__((flatten, noinline)) void run_restricted(const Body* __restrict__ body, unsigned count) {
  for (unsigned next = blockIdx.x, end = next + count; next != end; ++next) {
    // The masks change no value. They show the compiler that a global index cannot wrap.
    const unsigned block_x = next & (fast_blocks - 1);
    const unsigned width = blockDim.x & 2047;
    blockIdx.x = block_x;
    __asm__ volatile("" : : "m"(blockIdx));  // The report of a crash reads it from memory.
    blockDim.x = width;
    block.running = nullptr;
    block.patience = full_patience;
    if (!run_until_promoted(*body, block_x, width)) return finish_block();
  }
}

/// Runs `count` blocks along x, from `blockIdx` on, but none after one that was promoted.
template <class Body>
void run_along_x(unsigned count) {
  run_restricted(static_cast<const Body*>(running_body), count);
}

/// Runs the thread that `threadIdx` names. A fiber starts here and never returns from here.
template <class Body>
__attribute__((flatten)) void run_thread() {
  run_copy(*static_cast<const Body*>(running_body));
  if (block.running != nullptr) suspend(block.running, wait_kind::returned, return_event);
}

}  // namespace lockstep::detail::cpu
