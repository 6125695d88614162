// Compares an access with the earlier ones to the same bytes, and keeps it for the later ones.
#pragma once

#include "order.hpp"
#include "shadow.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {

/// Reports those of the cell's accesses that race with this one. It comes in parts, which can stay in registers.
void examine(const thread& self, const cell& past, address at, std::size_t bytes, use kind, site place);

/// How much a later access could learn from `earlier` that it could not from one of this kind by `self`.
[[gnu::always_inline]] inline unsigned worth(stamp earlier, const thread& self, use kind) {
  const watched_block& own = *self.block;
  const epoch time = earlier.time();
  if (time < own.floor) return 0;
  const unsigned differs = earlier.rank() ^ self.rank;
  const unsigned distance = time < own.first ? 3 : time < own.barrier || differs == 0 ? 0 : differs < 32 ? 1 : 2;
  return 2 * (time < own.turn && time >= own.first ? 3 : distance) + (earlier.kind() != kind ? 1 : 0);
}

[[gnu::always_inline]] inline bool may_race(stamp earlier, const thread& self, use kind) {
  return clash(earlier.kind(), kind) && !plainly_before(earlier, self);
}

[[gnu::always_inline]] inline void touch(const thread& self, cell& past, const access& made) {
  if (may_race(past.write, self, made.kind) || may_race(past.latest, self, made.kind) ||
      may_race(past.kept, self, made.kind)) [[unlikely]] {
    examine(self, past, made.at, made.bytes, made.kind, made.place);
  }
  const stamp own = stamp::of(now, self.rank, made.kind, made.place);
  if (writes(made.kind) && !is_atomic(made.kind)) {
    past = {own, {}, {}};
    return;
  }
  const unsigned latest = worth(past.latest, self, made.kind);
  if (latest != 0 && latest > worth(past.kept, self, made.kind)) past.kept = past.latest;
  past.latest = own;
}

/// The same for any valid bytes.
void touch_range(const thread& self, const access& made);

/// All the checks of any access by a kernel. Returns whether the bytes are ones that the checker follows.
/// `blind` is an atomic function that need not look at what it replaces.
bool check_access(const thread& self, const access& made, bool blind = false);

/// If the thread has just read the word plainly, that was the first guess of a loop around `atomicCAS`.
void note_compare(const thread& self, address at);

}  // namespace lockstep::detail::cpu::checked
