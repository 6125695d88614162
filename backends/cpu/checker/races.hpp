// Compares an access with the earlier ones to the same bytes, and keeps it for the later ones.
#pragma once

#include "order.hpp"
#include "shadow.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {

/// Gives each byte of the word a cell of its own.
void split_word(chunk& shadow, std::size_t offset);

/// Calls `visit` with records that hold no bytes but the range's.
template <class Visit>
void for_each_own_record(address start, std::size_t bytes, Visit visit) {
  for_each_part(start, bytes, 4, [&](address at, std::size_t count) {
    chunk& shadow = chunk_of(at);
    const std::size_t offset = at % chunk_bytes;
    if (count == 4 && (shadow.states[offset] & state::split) == 0) return visit(shadow.word_at(offset));
    split_word(shadow, offset);
    for (std::size_t byte = offset; byte != offset + count; ++byte) visit(shadow.byte_at(byte));
  });
}

/// `lead` comes before the earlier access's actor. For `suspect` see `find`.
void report_race(const thread& self, stamp earlier, const access& made, word kind, const char* lead, site suspect = 0);

/// For the cell of some of the access's bytes.
void touch(thread& self, record past, const access& made);

/// The same for any valid bytes.
void touch_range(thread& self, const access& made);

/// Reports the races, and keeps nothing.
void examine_range(thread& self, const access& made);

/// All the checks of any access by a kernel. Returns whether the bytes are ones that the checker follows.
bool check_access(thread& self, const access& made);

/// If the thread has just read the word plainly, that was the first guess of a loop around `atomicCAS`.
void note_compare(const thread& self, address at);

/// Until an asynchronous copy has landed, any access to its target is a race.
void begin_copy(thread& self, const access& made);
void land_copy(thread& self, const access& made);

}  // namespace lockstep::detail::cpu::checked
