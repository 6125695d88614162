#include "order.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "baton.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

// A clock's keys for the threads of the block that began in the epoch `first`.
std::uint64_t thread_key(epoch first, unsigned rank) { return first << 12 | rank; }
std::uint64_t flags_key(epoch first, unsigned rank) { return first << 12 | 1024 | rank; }  // All but plain accesses.
std::uint64_t warp_key(epoch first, unsigned rank) { return first << 12 | 2048 | rank / 32; }
std::uint64_t block_key(epoch first) { return first << 12 | 3072; }

bool covers(const clock& known, stamp earlier, const block_name& other) {
  const epoch time = earlier.time();
  const unsigned rank = earlier.rank();
  return time < known[block_key(other.first)] || time < known[thread_key(other.first, rank)] ||
         time < known[warp_key(other.first, rank)] || time < known[other.work->stream.key] ||
         (!is_plain(earlier.kind()) && time < known[flags_key(other.first, rank)]);
}

struct flag_state {
  clock published;
  clock published_near;
  epoch near_block = 0;  ///< The only one that may learn of `published_near`.
};

struct flag_table : std::map<address, flag_state> {};

}  // namespace

bool comes_before(stamp earlier, const thread& self) {
  if (plainly_before(earlier, self)) return true;
  const watched_block& own = *self.block;
  const epoch time = earlier.time();
  const block_name other = time >= own.turn ? block_name{own.work.get(), own.number, own.first} : block_at(time);
  if (other.first == own.first) {
    const unsigned rank = earlier.rank();
    if (rank == self.rank || time < own.barrier) return true;
    const warp_order& warp = own.warps[rank / 32];
    if (rank / 32 == self.rank / 32 && (time < warp.whole || time < warp.lanes[self.rank % 32][rank % 32])) return true;
  } else if (other.work == own.work.get()) {
    if (time < own.work->grid_barrier) return true;
  } else if (const std::uint64_t stream = other.work->stream.key;
             stream == own.work->stream.key || time < own.work->before[stream]) {
    return true;
  }
  return own.has_knowledge && (covers(self.knows.seen, earlier, other) || covers(own.common.seen, earlier, other));
}

bool is_own(stamp earlier, const thread& self) {
  const watched_block& own = *self.block;
  const epoch time = earlier.time();
  return earlier.rank() == self.rank && time >= own.first && (time >= own.turn || block_at(time).first == own.first);
}

void pass_barrier(watched_block& own) {
  own.barrier = tick();
  if (!own.has_knowledge) return;
  for (thread& each : std::span(own.threads).first(blockDim.x * blockDim.y * blockDim.z)) {
    own.common.join(std::exchange(each.knows, {}));
  }
}

void meet_lanes(const thread& self, unsigned lanes, unsigned mask) {
  watched_block& own = *self.block;
  if (own.has_knowledge) {
    thread* const members = &own.threads[self.rank / 32 * 32];
    knowledge all;
    for_each_lane(lanes, [&](unsigned lane) { all.join(members[lane].knows); });
    for_each_lane(lanes, [&](unsigned lane) { members[lane].knows = all; });
  }
  if (self.call != warp_call::sync) return;
  warp_order& warp = own.warps[self.rank / 32];
  tick();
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
  knowledge& knows = self.knows;
  knows.seen.join(std::exchange(knows.unfenced, {}));
  knows.seen.join(own.common.unfenced);

  clock past = own.common.seen;
  past.join(knows.seen);
  past.join(own.work->before);
  const warp_order& warp = own.warps[self.rank / 32];
  const epoch known = std::max(own.barrier, warp.whole);
  if (own.barrier > own.first) past.raise(block_key(own.first), own.barrier);
  if (warp.whole > own.barrier) past.raise(warp_key(own.first, self.rank), warp.whole);
  for (unsigned lane = 0; lane < 32; ++lane) {
    const epoch bound = warp.lanes[self.rank % 32][lane];
    if (bound > known) past.raise(thread_key(own.first, self.rank / 32 * 32 + lane), bound);
  }
  past.raise(thread_key(own.first, self.rank), tick());
  knows.published_near.join(past);
  if (reach == scope::device) knows.published = knows.published_near;
}

void release(const thread& self, address flag) {
  const watched_block& own = *self.block;
  flag_state& state = lasting<flag_table>()[flag];
  if (std::exchange(state.near_block, own.first) != own.first) state.published_near = {};
  const std::uint64_t key = flags_key(own.first, self.rank);
  tick();
  state.published_near.join(own.common.published_near);
  state.published_near.join(self.knows.published_near);
  state.published_near.raise(key, now);
  if (self.knows.published.empty() && own.common.published.empty()) return;
  state.published.join(own.common.published);
  state.published.join(self.knows.published);
  state.published.raise(key, now);
}

void acquire(thread& self, address flag, bool relaxed) {
  auto& flags = lasting<flag_table>();
  const auto found = flags.find(flag);
  if (found == flags.end()) return;
  self.block->has_knowledge = true;
  clock& learnt = relaxed ? self.knows.unfenced : self.knows.seen;
  learnt.join(found->second.published);
  if (found->second.near_block == self.block->first) learnt.join(found->second.published_near);
}

void forget_flags(address start, std::size_t bytes) {
  auto& flags = lasting<flag_table>();
  flags.erase(flags.lower_bound(start), flags.lower_bound(start + bytes));
}

}  // namespace lockstep::detail::cpu::checked
