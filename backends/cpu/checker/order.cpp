#include "order.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "baton.hpp"
#include "scheduler/block_scheduler.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

// A clock's keys for the threads of the block that began in the epoch `first`.
std::uint64_t thread_key(epoch first, unsigned rank) { return first << 12 | rank; }
std::uint64_t warp_key(epoch first, unsigned rank) { return first << 12 | 2048 | rank / 32; }
std::uint64_t block_key(epoch first) { return first << 12 | 3072; }
std::uint64_t flag_key(address at) { return std::uint64_t{1} << 61 | at; }

bool covers(const clock& known, stamp earlier, const block_name& other, const launch& own) {
  const epoch time = earlier.time();
  const unsigned rank = earlier.rank();
  return time < known[block_key(other.first)] || time < known[thread_key(other.first, rank)] ||
         time < known[warp_key(other.first, rank)] || (other.work != &own && other.work->is_known_to(known));
}

struct flag_state {
  clock published;
  clock published_near;
  epoch near_block = 0;  ///< The only one that may learn of `published_near`.
  epoch released = 0;    ///< Above that of its latest write.
};

struct flag_table : std::map<address, flag_state> {};

/// What a fence of any of its threads publishes.
const clock& common_past_of(watched_block& own) {
  clock& past = own.common_past;
  if (past.empty()) {
    past = own.common.seen;
    past.join(own.common.observed);
    if (own.barrier > own.first) past.raise(block_key(own.first), own.barrier);
  }
  return past;
}

block_name block_of(stamp earlier, const watched_block& own) {
  const epoch time = earlier.time();
  return time >= own.turn ? block_name{own.work.get(), own.number, own.first} : block_at(time);
}

}  // namespace

bool comes_before(stamp earlier, const thread& self) {
  if (plainly_before(earlier, self) || earlier.time() < settled) return true;
  const watched_block& own = *self.block;
  const epoch time = earlier.time();
  const block_name other = block_of(earlier, own);
  if (other.first == own.first) {
    const unsigned rank = earlier.rank();
    if (rank == self.rank || time < own.barrier) return true;
    const warp_order& warp = own.warps[rank / 32];
    if (rank / 32 == self.rank / 32 && (time < warp.whole || time < warp.lanes[self.rank % 32][rank % 32])) return true;
  } else if (other.work == own.work.get()) {
    if (time < own.work->grid_barrier) return true;
  } else if (other.work->is_known_to(own.work->before)) {
    return true;
  }
  return own.has_knowledge &&
         (covers(self.knows.seen, earlier, other, *own.work) || covers(own.common.seen, earlier, other, *own.work));
}

bool has_observed(stamp earlier, const thread& self, address at) {
  const watched_block& own = *self.block;
  const auto knows = [&](const knowledge& each) {
    return earlier.time() < std::max(each.observed[flag_key(at)], each.seen[flag_key(at)]);
  };
  return own.has_knowledge && (knows(self.knows) || knows(own.common));
}

bool was_exchanged(stamp read, const thread& self) {
  const std::array<epoch, 32>& exchanged = self.block->warps[self.rank / 32].exchanged;
  return read.rank() / 32 == self.rank / 32 && is_of_own_block(read, self) &&
         read.time() < std::min(exchanged[read.rank() % 32], exchanged[self.rank % 32]);
}

bool is_of_own_block(stamp earlier, const thread& self) {
  return earlier.time() >= self.block->first && block_of(earlier, *self.block).first == self.block->first;
}

void pass_barrier(watched_block& own) {
  own.barrier = tick();
  own.has_switched = false;
  own.refresh();
  if (!own.has_knowledge) return;
  // In pairs, since a join costs the difference of its two clocks.
  const std::span threads = std::span(own.threads).first(volume(own.work->block));
  for (std::size_t step = 1; step < threads.size(); step *= 2) {
    for (std::size_t i = 0; i + step < threads.size(); i += 2 * step)
      threads[i].knows.join(std::exchange(threads[i + step].knows, {}));
  }
  own.common.join(std::exchange(threads[0].knows, {}));
  own.common.seen.erase(thread_key(own.first, 0), max_block_threads);  // The barrier stands for them.
  own.common_past = {};
}

void meet_lanes(const thread& self, warp_call call, unsigned lanes, unsigned mask) {
  watched_block& own = *self.block;
  if (own.has_knowledge) {
    thread* const members = &own.threads[self.rank / 32 * 32];
    knowledge all;
    for_each_lane(lanes, [&](unsigned lane) { all.join(members[lane].knows); });
    for_each_lane(lanes, [&](unsigned lane) { members[lane].knows = all; });
  }
  warp_order& warp = own.warps[self.rank / 32];
  tick();
  if (call != warp_call::sync) {
    lanes == ~0U ? warp.exchanged.fill(now) : for_each_lane(lanes, [&](unsigned lane) { warp.exchanged[lane] = now; });
    return;
  }
  if (mask == ~0U) {
    warp.whole = now;
    return;
  }
  std::array<epoch, 32> all{};
  for_each_lane(mask, [&](unsigned lane) {
    std::ranges::transform(all, warp.lanes[lane], all.begin(), [](epoch a, epoch b) { return std::max(a, b); });
  });
  for_each_lane(mask, [&](unsigned lane) { all[lane] = now; });
  for_each_lane(lanes, [&](unsigned lane) { warp.lanes[lane] = all; });
}

void fence(thread& self, scope reach) {
  watched_block& own = *self.block;
  own.has_knowledge = true;
  if (!std::exchange(own.work->has_fences, true) || bounds.witnesses.count != 0) own.refresh();
  self.lock.fenced = std::max(self.lock.fenced, reach);
  if (reach == scope::device) self.quick_frame = self.frame;
  knowledge& knows = self.knows;
  for (const knowledge* each : {&knows, &own.common})
    knows.seen.join(reach == scope::device ? each->unfenced : each->unfenced_near);

  clock past = knows.seen;
  past.join(knows.published_near);
  past.join(knows.observed);
  if (knows.published_near.empty()) past.join(common_past_of(own));
  past.join(own.work->before);
  const warp_order& warp = own.warps[self.rank / 32];
  const epoch known = std::max(own.barrier, warp.whole);
  if (warp.whole > own.barrier) past.raise(warp_key(own.first, self.rank), warp.whole);
  for (unsigned lane = 0; lane < 32; ++lane) {
    const epoch bound = warp.lanes[self.rank % 32][lane];
    if (bound > known) past.raise(thread_key(own.first, self.rank / 32 * 32 + lane), bound);
  }
  past.raise(thread_key(own.first, self.rank), tick());
  knows.published_near = past;
  if (reach == scope::device) knows.published = knows.published_near;
}

void release(const thread& self, address flag, scope reach) {
  const watched_block& own = *self.block;
  flag_state& state = lasting<flag_table>()[flag];
  if (std::exchange(state.near_block, own.first) != own.first) state.published_near = {};
  state.released = tick();
  // A fence since the barrier has published all that came before that.
  const auto latest = [&](clock knowledge::* part) -> const clock& {
    return (self.knows.*part).empty() ? own.common.*part : self.knows.*part;
  };
  state.published_near.join(latest(&knowledge::published_near));
  if (reach == scope::device) state.published.join(latest(&knowledge::published));
}

void acquire(thread& self, address flag, scope reach, bool relaxed) {
  auto& flags = lasting<flag_table>();
  const auto found = flags.find(flag);
  if (found == flags.end()) return;
  const flag_state& state = found->second;
  const bool is_near = state.near_block == self.block->first;
  if (!is_near && reach != scope::device) return;
  self.block->has_knowledge = true;
  knowledge& knows = self.knows;
  knows.observed.raise(flag_key(flag), state.released);
  clock& learnt = relaxed ? knows.unfenced : knows.seen;
  if (reach == scope::device) learnt.join(state.published);
  if (is_near) learnt.join(state.published_near);
  if (is_near && relaxed) knows.unfenced_near.join(state.published_near);
}

bool is_flag(address at) { return lasting<flag_table>().contains(at); }

void forget_flags(address start, std::size_t bytes) {
  auto& flags = lasting<flag_table>();
  flags.erase(flags.lower_bound(start), flags.lower_bound(start + bytes));
}

}  // namespace lockstep::detail::cpu::checked
