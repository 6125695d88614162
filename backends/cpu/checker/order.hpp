// Whether an earlier access comes before a thread's next one on a GPU too, and the steps that make it so.
#pragma once

#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// A quick test, which may say no where `comes_before` says yes.
[[gnu::always_inline]] inline bool plainly_before(stamp earlier, const thread& self) {
  return bounds.precedes_block(earlier) ||
         (earlier.bits >= bounds.before_barrier.first && (earlier.bits & stamp::rank_bits) == self.rank_bits);
}

bool comes_before(stamp earlier, const thread& self);

/// Whether the thread has read the flag at `at` since that access to it, or knows of one that has.
bool has_observed(stamp earlier, const thread& self, address at);

/// Whether a lane of the thread's warp has since passed on what it read, in a warp call that the thread took part in.
bool was_exchanged(stamp read, const thread& self);

bool is_of_own_block(stamp earlier, const thread& self);

/// All the block's threads have come to a barrier.
void pass_barrier(watched_block& own);

/// The lanes of the thread's warp have met. Only `__syncwarp` orders their own accesses, but any call passes on what
/// they know: a lane may wait for a flag, and tell the others by a shuffle.
void meet_lanes(const thread& self, warp_call call, unsigned lanes, unsigned mask);

void fence(thread& self, scope reach);

inline bool has_fenced(const thread& self) {
  return self.block->has_knowledge && !(self.knows.published_near.empty() && self.block->common.published_near.empty());
}

/// The thread writes a flag: whoever reads it, within `reach`, learns of what came before the thread's last fence.
void release(const thread& self, address flag, scope reach);

/// The thread reads one.
void acquire(thread& self, address flag, scope reach, bool relaxed);

/// Whether a thread has written the word after a fence.
bool is_flag(address at);

void forget_flags(address start, std::size_t bytes);

}  // namespace lockstep::detail::cpu::checked
