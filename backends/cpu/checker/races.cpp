#include "races.hpp"

#include <cstring>

#include "readers.hpp"
#include "scheduler/watcher.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// To PTX a volatile access is an atomic one, and races with no other. But two that are not a flag and the wait for it
/// lose updates, or count on a warp's running in step.
bool waits_for(use kind, site place, use other, address at) {
  const unsigned traits = traits_of(place);
  if (is_plain(kind) || kind == use::volatile_write || is_plain(other)) return false;
  return (traits & (trait::polls | trait::compares)) != 0 || ((traits & trait::tests) != 0 && is_flag(at));
}

bool is_harmless(const thread& self, stamp earlier, const access& made) {
  const use kind = earlier.kind();
  if (kind == use::block_atomic_write || made.kind == use::block_atomic_write) {
    const auto widened = [](use each) { return each == use::block_atomic_write ? use::atomic_write : each; };
    if (!clash(widened(kind), widened(made.kind))) return is_of_own_block(earlier, self);
  }
  if (waits_for(kind, earlier.place(), made.kind, made.at) || waits_for(made.kind, made.place, kind, made.at))
    return true;
  if ((kind == use::atomic_read && made.kind == use::volatile_write) ||
      (kind == use::volatile_write && made.kind == use::atomic_read))
    return true;
  if (!is_plain(kind) && has_observed(earlier, self, made.at)) return true;
  // The thread that counts a counter's last step may reset it, and one that has waited for its turn may pass it on.
  const bool takes_over = is_atomic(kind) ? made.kind == use::write || made.kind == use::volatile_write
                                          : kind == use::volatile_write && made.kind == kind;
  if (takes_over && self.has_stepped(made.at)) return true;
  return kind == use::read && (traits_of(earlier.place()) & trait::feeds_warp) != 0 && was_exchanged(earlier, self);
}

void examine(thread& self, stamp earlier, const access& made, bool is_last_write) {
  if (!clash(earlier.kind(), made.kind) || comes_before(earlier, self) || is_harmless(self, earlier, made)) return;
  site guess = 0;
  if (earlier.kind() == use::read && made.kind >= use::atomic_write) guess = earlier.place();
  if (earlier.kind() >= use::atomic_write && made.kind == use::read) {
    guess = self.doubted_place = made.place;
    self.doubted_read = made.at;
    self.has_history = true;
  }
  if (guess != 0 && ((traits_of(guess) & trait::guesses) != 0 || is_excused(word::race, guess))) return;
  const bool changes_nothing = is_last_write && made.value != nullptr && !is_atomic(made.kind) &&
                               earlier.time() >= self.block->work->start &&
                               std::memcmp(reinterpret_cast<const void*>(made.at), made.value, made.bytes) == 0;
  report_race(self, earlier, made, changes_nothing ? word::same_value : word::race, "with nothing to order the two, ",
              guess);
}

void examine_all(thread& self, record past, const access& made) {
  if (!plainly_before(past.write(), self)) examine(self, past.write(), made, true);
  const stamp first = past.read();
  if (!may_clash(past, made.kind) || (!first.has_more() && plainly_before(first, self))) return;
  // The first is the oldest, so that all are then the block's own.
  if (made.kind == use::block_atomic_write && is_atomic(first.kind()) && first.time() >= self.block->turn &&
      !may_clash(past, use::atomic_write))
    return;
  for_each_reader(past, [&](stamp reader) { examine(self, reader, made, false); });
}

}  // namespace

void report_race(const thread& self, stamp earlier, const access& made, word kind, const char* lead, site suspect) {
  const actor other = actor::of(earlier);
  const launch& work = *self.block->work;
  const bool is_apart = other.work != &work;
  if (work.is_astray && !is_apart) return;
  find(
      {kind, made.place, earlier.place(), is_apart ? work.origin : 0, is_apart ? other.work->origin : 0},
      [&] {
        excuse(word::uninitialized, earlier.place());
        const region* const memory = memory_at(made.at);
        const std::string deed = work.kind == work_kind::free ? "frees " + region_text(*memory)
                                                              : access_text(made.kind, made.at, made.bytes, memory);
        return account{actor::of(self), deed, lead + other.text() + ' ' + deed_of(other, earlier.kind()), memory,
                       other};
      },
      suspect);
}

void split_word(chunk& shadow, std::size_t offset) {
  const record whole = shadow.word_at(offset);
  for (std::size_t byte = offset / 4 * 4, end = byte + 4; byte != end; ++byte) {
    if ((shadow.states[byte] & (state::valid | state::split)) != state::valid) continue;
    shadow.states[byte] |= state::split;
    const record part = shadow.byte_at(byte);
    part.write() = whole.write();
    part.read() = {};
    for_each_reader(whole, [&](stamp reader) { insert_reader(part, reader); });
  }
}

void touch(thread& self, record past, const access& made) {
  examine_all(self, past, made);
  const stamp own = stamp::of(now, self.rank, made.kind, made.place);
  if (!writes(made.kind) || is_atomic(made.kind)) return add_reader(self, past, own);
  past.write() = own;
  past.read() = {};
}

void touch_range(thread& self, const access& made) {
  for_each_own_record(made.at, made.bytes, [&](record past) { touch(self, past, made); });
}

void examine_range(thread& self, const access& made) {
  for_each_part(made.at, made.bytes, page_bytes, [&](address start, std::size_t bytes) {
    if (state_of(start) != 0 || state_of(start + bytes - 1) != 0)
      for_each_record(start, bytes, [&](record past) { examine_all(self, past, made); });
  });
}

bool check_access(thread& self, const access& made) {
  std::uint8_t all = 0xff;
  address in_flight = 0;
  for (address at = made.at; at != made.at + made.bytes; ++at) {
    const chunk* const shadow = find_chunk(at);
    const bool known = shadow != nullptr && shadow->states[at % chunk_bytes] != 0;
    if (!known && !admit_page(at, true) && !judge_stray(actor::of(self), made, at)) return false;
    const std::uint8_t bits = state_of(at);
    all &= bits;
    if ((bits & state::in_flight) != 0) in_flight = at;
  }
  if ((all & state::valid) == 0) return false;
  if (in_flight != 0) {
    for_each_record(in_flight, 1, [&](record past) {
      if (past.write().time() >= settled)
        report_race(self, past.write(), made, word::race, "the asynchronous copy has not been awaited with which ");
    });
    return false;
  }
  if ((all & state::written) == 0) {
    const bool looks = !writes(made.kind) || (is_atomic(made.kind) && made.value == nullptr);
    if (looks) require_written(actor::of(self), made);
    if (is_atomic(made.kind)) zero_unwritten(made.at, made.bytes);
    if (writes(made.kind)) mark_written(made.at, made.bytes);
  }
  touch_range(self, made);
  return true;
}

void note_compare(const thread& self, address at) {
  if (self.has_history && self.doubted_read == at) excuse(word::race, self.doubted_place);
  if (find_chunk(at) == nullptr) return;
  for_each_record(at, 1, [&](record past) {
    const stamp first = past.read();
    if (first.kind() == use::read && first.rank() == self.rank && first.time() >= self.block->turn)
      excuse(word::race, first.place());
  });
}

void begin_copy(thread& self, const access& made) {
  if (!check_access(self, made)) return;
  for (address at = made.at; at != made.at + made.bytes; ++at) state_of(at) |= state::in_flight;
}

// Whichever thread waits may land it, and is then the one that others must be ordered after.
void land_copy(thread& self, const access& made) {
  for (address at = made.at; at != made.at + made.bytes; ++at) state_of(at) &= ~state::in_flight;
  for_each_own_record(made.at, made.bytes,
                      [&](record past) { past.write() = stamp::of(now, self.rank, use::write, past.write().place()); });
}

}  // namespace lockstep::detail::cpu::checked
