// What the checker knows of each byte. It is mapped as it is touched, and all zero at first.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// The bits of a byte's state. Without any, nobody has yet looked up what the byte belongs to.
namespace state {
constexpr std::uint8_t valid = 1;
constexpr std::uint8_t written = 2;
constexpr std::uint8_t ignored = 4;  ///< Constants, and the runtime's own variables.
constexpr std::uint8_t split = 8;    ///< Has a cell of its own, in place of its word's.
constexpr std::uint8_t zeroed = 16;  ///< Not written, but without its poison.
}  // namespace state

/// The accesses that a later one may race with.
struct cell {
  stamp write;   ///< The last that was not atomic.
  stamp latest;  ///< Of the reads and atomics since.
  stamp kept;    ///< Of the others, the one least likely to be ordered with what follows `latest`.
};

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t chunk_bytes = std::size_t{1} << 21;

struct chunk {
  std::array<std::uint8_t, chunk_bytes> states;
  std::array<cell, chunk_bytes / 4> words;
  std::array<cell, chunk_bytes> bytes;
  bool in_slab;  ///< Its memory is the checker's to hand out.
};

constexpr std::size_t chunk_count = (std::size_t{1} << 47) / chunk_bytes;
inline chunk** chunks = nullptr;

void start_shadow();

[[gnu::always_inline]] inline chunk* find_chunk(address at) { return chunks[at / chunk_bytes % chunk_count]; }
chunk& make_chunk(address at);

[[gnu::always_inline]] inline chunk& chunk_of(address at) {
  chunk* const found = find_chunk(at);
  return found != nullptr ? *found : make_chunk(at);
}

inline std::uint8_t& state_of(address at) { return chunk_of(at).states[at % chunk_bytes]; }

/// Calls `visit(start, bytes)` for the parts of a range that lie within one multiple of `step`.
template <class Visit>
void for_each_part(address start, std::size_t bytes, std::size_t step, Visit visit) {
  for (std::size_t part = 0; bytes != 0; start += part, bytes -= part) {
    part = std::min(bytes, step - start % step);
    visit(start, part);
  }
}

/// Makes the range as if it had never been touched.
void forget(address start, std::size_t bytes);

/// Gives the range's whole pages back to the system, and returns whether it has any.
bool discard_pages(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
