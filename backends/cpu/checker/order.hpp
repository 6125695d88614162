// Whether an earlier access comes before a thread's next one on a GPU too, and the steps that make it so.
#pragma once

#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// A quick test, which may say no where `comes_before` says yes.
[[gnu::always_inline]] inline bool plainly_before(stamp earlier, const thread& self) {
  const watched_block& own = *self.block;
  const epoch time = earlier.time();
  return time < own.floor || (time >= own.turn && (time < own.barrier || earlier.rank() == self.rank));
}

bool comes_before(stamp earlier, const thread& self);

/// Whether the thread made the access itself.
bool is_own(stamp earlier, const thread& self);

/// All the block's threads have come to a barrier.
void pass_barrier(watched_block& own);

/// The lanes of the thread's warp have met. Only `__syncwarp` orders their own accesses, but any call passes on what
/// they know: a lane may wait for a flag, and tell the others by a shuffle.
void meet_lanes(const thread& self, unsigned lanes, unsigned mask);

enum class scope { block, device };

void fence(thread& self, scope reach);

inline bool has_fenced(const thread& self) {
  return self.block->has_knowledge && !(self.knows.published_near.empty() && self.block->common.published_near.empty());
}

/// The thread writes a flag: whoever reads it learns of what came before the thread's last fence.
void release(const thread& self, address flag);

/// The thread reads one.
void acquire(thread& self, address flag, bool relaxed);

void forget_flags(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
