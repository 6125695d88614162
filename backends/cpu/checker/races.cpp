#include "races.hpp"

#include "scheduler/watcher.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Volatile accesses race like any others, unless they are a flag and the wait for it.
bool is_signal(use kind, site place) {
  return kind == use::fenced_write || (kind == use::volatile_read && trail_of(place).in_wait_loop);
}

void examine_one(const thread& self, stamp earlier, const access& made) {
  if (!clash(earlier.kind(), made.kind) || comes_before(earlier, self)) return;
  const unwatched checker;
  if (!is_plain(earlier.kind()) && !is_plain(made.kind) &&
      (is_signal(earlier.kind(), earlier.place()) || is_signal(made.kind, made.place)))
    return;
  site guess = 0;
  if (earlier.kind() == use::read && made.kind == use::atomic_write) guess = earlier.place();
  if (earlier.kind() == use::atomic_write && made.kind == use::read) guess = made.place;
  if (guess != 0 && is_excused(word::race, guess)) return;
  find(
      {word::race, made.place, earlier.place()},
      [&] {
        excuse(word::uninitialized, earlier.place());
        const region* const memory = memory_at(made.at);
        const char* const deed = is_atomic(earlier.kind()) ? " touches them atomically"
                                 : writes(earlier.kind())  ? " writes them"
                                                           : " reads them";
        return account{actor::of(self), access_text(made.kind, made.at, made.bytes, memory),
                       "with nothing to order the two, " + actor::of(earlier).text() + deed, memory};
      },
      guess);
}

/// Gives each byte of the word a cell of its own.
void split_word(chunk& shadow, std::size_t offset) {
  for (std::size_t byte = offset / 4 * 4, end = byte + 4; byte != end; ++byte) {
    if ((shadow.states[byte] & (state::valid | state::split)) != state::valid) continue;
    shadow.states[byte] |= state::split;
    shadow.bytes[byte] = shadow.words[offset / 4];
  }
}

}  // namespace

void examine(const thread& self, const cell& past, address at, std::size_t bytes, use kind, site place) {
  const access made{at, bytes, kind, place};
  examine_one(self, past.write, made);
  examine_one(self, past.latest, made);
  // The thread that counts a counter's last step may reset it.
  const bool resets = writes(made.kind) && past.latest.kind() == use::atomic_write && is_atomic(past.kept.kind()) &&
                      is_own(past.latest, self);
  if (!resets) examine_one(self, past.kept, made);
}

void touch_range(const thread& self, const access& made) {
  for_each_part(made.at, made.bytes, 4, [&](address at, std::size_t count) {
    chunk& shadow = chunk_of(at);
    const std::size_t offset = at % chunk_bytes;
    if (count == 4 && (shadow.states[offset] & state::split) == 0) return touch(self, shadow.words[offset / 4], made);
    split_word(shadow, offset);
    for (cell& past : std::span(&shadow.bytes[offset], count)) touch(self, past, made);
  });
}

bool check_access(const thread& self, const access& made, bool blind) {
  const unwatched checker;
  std::uint8_t all = 0xff;
  for (address at = made.at; at != made.at + made.bytes; ++at) {
    const chunk* const shadow = find_chunk(at);
    const bool known = shadow != nullptr && shadow->states[at % chunk_bytes] != 0;
    if (!known && !admit_page(at) && !judge_stray(actor::of(self), made, at)) return false;
    all &= state_of(at);
  }
  if ((all & state::valid) == 0) return false;
  if ((all & state::written) == 0) {
    if (!writes(made.kind) || (made.kind == use::atomic_write && !blind)) require_written(actor::of(self), made);
    if (blind) zero_unwritten(made.at, made.bytes);
    if (writes(made.kind)) mark_written(made.at, made.bytes);
  }
  touch_range(self, made);
  return true;
}

void note_compare(const thread& self, address at) {
  const chunk* const shadow = find_chunk(at);
  if (shadow == nullptr) return;
  const std::size_t offset = at % chunk_bytes;
  const stamp latest =
      ((shadow->states[offset] & state::split) != 0 ? shadow->bytes[offset] : shadow->words[offset / 4]).latest;
  if (latest.kind() == use::read && is_own(latest, self)) excuse(word::race, latest.place());
}

}  // namespace lockstep::detail::cpu::checked
