// What the checker knows of each byte. It is mapped as it is touched, and all zero at first.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// The bits of a byte's state. Without any, nobody has yet looked up what the byte belongs to.
namespace state {
constexpr std::uint8_t valid = 1;
constexpr std::uint8_t written = 2;
constexpr std::uint8_t ignored = 4;     ///< Constants, and the runtime's own variables.
constexpr std::uint8_t split = 8;       ///< Has a cell of its own, in place of its word's.
constexpr std::uint8_t zeroed = 16;     ///< Not written, but without its poison.
constexpr std::uint8_t in_flight = 32;  ///< The target of an asynchronous copy.
}  // namespace state

/// The states of several bytes, as one number.
template <std::size_t Bytes>
constexpr std::uint64_t each_byte(std::uint8_t bits) {
  return 0x0101'0101'0101'0101 * std::uint64_t{bits} >> (64 - 8 * Bytes);
}

/// What an access of that size finds when there is nothing to do but look at its cells.
template <std::size_t Bytes>
constexpr std::uint64_t usual_states = each_byte<Bytes>(state::valid | state::written | (Bytes < 4 ? state::split : 0));

/// The accesses that a later one may race with.
struct cell {
  stamp write;  ///< The last that was not atomic.
  stamp read;   ///< One of the reads and atomics since: see readers.hpp.
};

/// A cell, and where the list of its other readers starts. Few cells have one, so those pages stay untouched.
class record {
 public:
  record(cell& own, std::uint64_t& more) : own_(&own), more_(&more) {}

  [[nodiscard]] cell& own() const { return *own_; }
  [[nodiscard]] stamp& write() const { return own_->write; }
  [[nodiscard]] stamp& read() const { return own_->read; }
  [[nodiscard]] std::uint64_t& more() const { return *more_; }

 private:
  cell* own_;
  std::uint64_t* more_;
};

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t chunk_bytes = std::size_t{1} << 21;

struct chunk {
  std::array<std::uint8_t, chunk_bytes> states;
  std::array<cell, chunk_bytes / 4> words;
  std::array<cell, chunk_bytes> bytes;
  std::array<std::uint64_t, chunk_bytes / 4> more_of_words;
  std::array<std::uint64_t, chunk_bytes> more_of_bytes;
  bool in_slab;        ///< Its memory is the checker's to hand out.
  bool is_for_device;  ///< And the host may not touch it.

  record word_at(std::size_t offset) { return {words[offset / 4], more_of_words[offset / 4]}; }
  record byte_at(std::size_t offset) { return {bytes[offset], more_of_bytes[offset]}; }

  template <std::size_t Bytes>
  [[gnu::always_inline]] [[nodiscard]] std::uint64_t states_at(std::size_t offset) const {
    std::uint64_t found = 0;
    std::memcpy(&found, &states[offset], Bytes);
    return found;
  }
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

/// Calls `visit` with the record of each word or split byte that the range touches.
template <class Visit>
void for_each_record(address start, std::size_t bytes, Visit visit) {
  for_each_part(start, bytes, 4, [&](address at, std::size_t count) {
    chunk& shadow = chunk_of(at);
    const std::size_t offset = at % chunk_bytes;
    if ((shadow.states[offset] & state::split) == 0) return visit(shadow.word_at(offset));
    for (std::size_t byte = offset; byte != offset + count; ++byte) visit(shadow.byte_at(byte));
  });
}

/// Makes the range as if it had never been touched.
void forget(address start, std::size_t bytes);

/// Gives the range's whole pages back to the system, and returns whether it has any.
bool discard_pages(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
