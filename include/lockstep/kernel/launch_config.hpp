// The shape of a launch. Plain C++ sources can use it too.
#pragma once

#include <cstddef>
#include <source_location>
#include <string>

#include <lockstep/kernel/stream.hpp>
#include <lockstep/runtime/error.hpp>

// The toolkit's `dim3` and the CPU backend's are the same type, and a source can have only one of them.
#if __has_include(<vector_types.h>) && !defined(LOCKSTEP_DETAIL_VECTOR_TYPES)
#include <vector_types.h>
#elif !defined(__VECTOR_TYPES_H__)
#include <lockstep/cpu/vector_types.h>
#endif

namespace lockstep {

/// How to run a kernel: `{grid, block}`, `{.grid = 4, .block = 64, .shared_bytes = 256}` or `cover(n).on(stream)`.
struct launch_config {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  stream_view stream = {};
  /// All blocks run at the same time, so they may wait for each other. The launch fails if they cannot.
  bool cooperative = false;
  /// What an error names as the place of the launch.
  std::source_location where = std::source_location::current();

  [[nodiscard]] launch_config on(stream_view other) const {
    launch_config moved = *this;
    moved.stream = other;
    return moved;
  }
};

/// Enough blocks of `threads` threads to give each of `items` a thread. For no items the launch does nothing.
inline launch_config cover(std::size_t items, unsigned threads = 256,
                           const std::source_location& where = std::source_location::current()) {
  const std::size_t blocks = threads == 0 ? 1 : items / threads + (items % threads != 0 ? 1 : 0);
  if (blocks > 0x7fffffff) {
    throw error(errc::bad_input,
                "no grid covers " + std::to_string(items) + " items with blocks of " + std::to_string(threads),
                current_backend(), "", where);
  }
  return {.grid = static_cast<unsigned>(blocks), .block = threads, .where = where};
}

}  // namespace lockstep
