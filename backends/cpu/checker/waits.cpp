#include "waits.hpp"

#include <bit>
#include <bitset>

#include <lockstep/cpu/compiled/primitives.hpp>
#include <lockstep/cpu/steps.hpp>

#include "findings.hpp"
#include "order.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"
#include "services.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Notes where the thread waits.
thread& arrive(const source_place* code = nullptr) {
  thread& self = *watched_thread;
  self.waits_at = code != nullptr ? site_of(self, code) : self.calls_at;
  return self;
}

[[gnu::noinline]] void compare_barriers(thread& self) {
  watched_block& own = *self.block;
  if (own.first_at_barrier == nullptr)
    std::tie(own.first_at_barrier, own.barrier_place) = std::pair(&self, self.waits_at);
  const thread& first = *own.first_at_barrier;
  if (first.waits_at == self.waits_at || std::exchange(own.work->is_astray, true)) return;
  find({word::barrier, self.waits_at, first.waits_at}, [&] {
    return account{actor::of(self), "waits for its block", actor::of(first).text() + " waits somewhere else,"};
  });
}

/// It counts as arrived, as on every GPU since Volta. But CUDA does not promise that.
void warn_of_return(site barrier, const thread& returned) {
  find({word::skipped_barrier, barrier},
       [&] { return account{actor::of(returned), "returns while the others of its block wait"}; });
}

[[gnu::noinline]] void end_barrier(const thread& self) {
  watched_block& own = *self.block;
  ++own.barriers;
  own.first_at_barrier = nullptr;
  own.barrier_place = 0;
  if (own.returned != nullptr && !own.work->is_astray)
    warn_of_return(self.waits_at, *std::exchange(own.returned, nullptr));
  pass_barrier(own);
}

/// The first thread to go on after a wait notes its end, for all.
template <class Wait>
[[gnu::always_inline]] inline void wait_for_block(thread& self, Wait wait) {
  if (self.waits_at != self.block->barrier_place || self.waits_at == 0) [[unlikely]]
    compare_barriers(self);
  self.barriers = self.block->barriers;
  wait();
  watched_thread = &self;
  if (self.block->barriers == self.barriers) [[unlikely]]
    end_barrier(self);
}

void blame_mask(const thread& self, const std::string& deed, const thread* other = nullptr) {
  find({word::mask, self.waits_at, other != nullptr ? other->waits_at : 0},
       [&] { return account{actor::of(self), deed, other != nullptr ? actor::of(*other).text() + " waits" : ""}; });
}

void blame_absence(const thread& self, unsigned mask, const thread& absent) {
  blame_mask(
      self,
      "names lane " + std::to_string(absent.rank % 32) + " in " + hex(mask) + ", but that lane never comes to the call",
      &absent);
}

unsigned& lanes_at(const thread& self, warp_call call) {
  return self.block->warps[self.rank / 32].meeting[static_cast<std::size_t>(call)];
}

/// The first lane to go on does this, for all.
[[gnu::noinline]] void end_meeting(const thread& self, warp_call call, unsigned lanes, unsigned mask) {
  const unsigned own_lane = self.rank % 32;
  const bool is_named = (mask >> own_lane & 1) != 0;
  const unsigned elsewhere = lanes & ~lanes_at(self, call);
  for (unsigned& each : self.block->warps[self.rank / 32].meeting) each &= ~(is_named ? lanes : 1U << own_lane);
  if (!is_named) return;
  for_each_lane(elsewhere, [&](unsigned lane) {
    const thread& other = (&self - own_lane)[lane];
    call == warp_call::sync ? blame_absence(other, mask, self) : blame_absence(self, mask, other);
  });
  meet_lanes(self, call, lanes, mask);
}

[[gnu::noinline]] void blame_lane(const thread& self, const char* deed, unsigned lane, unsigned mask) {
  blame_mask(self, deed + std::to_string(lane) + ", which its " + hex(mask) + " leaves out");
}

/// The thread calls with `mask`, and in a shuffle reads the lane `from`.
void check_source(const thread& self, unsigned mask, unsigned from) {
  if ((mask >> from & 1) == 0 && (mask >> self.rank % 32 & 1) != 0) [[unlikely]]
    blame_lane(self, "takes a value from lane ", from, mask);
}

void check_caller(const thread& self, unsigned mask) {
  if ((mask >> self.rank % 32 & 1) == 0) [[unlikely]]
    blame_lane(self, "is lane ", self.rank % 32, mask);
}

/// The last thread of the block that is not at its gangs' barrier.
const thread& last_returned(const watched_block& own) {
  std::bitset<max_block_threads> waiting;
  for (const auto& [first, mask] : own.gangs_at_barrier) waiting |= decltype(waiting)(mask) << first;
  std::size_t rank = volume(own.work->block) - 1;
  while (waiting[rank]) --rank;
  return own.threads[rank];
}

[[gnu::always_inline]] inline exchange meet_checked(warp_call call, unsigned mask, unsigned long long value,
                                                    const source_place* code = nullptr) {
  thread& self = arrive(code);
  const unsigned own_lane = self.rank % 32;
  check_caller(self, mask);
  note_switch(*self.block);
  unsigned& waiting = lanes_at(self, call) |= 1U << own_lane;
  const exchange met = meet(wait_kind::warp, mask, value);
  watched_thread = &self;
  if ((waiting >> met.lane & 1) != 0) [[unlikely]]
    end_meeting(self, call, met.lanes, mask);
  return met;
}

}  // namespace

void barrier(const source_place* code) {
  wait_for_block(arrive(code), [] { step::barrier(); });
}

unsigned count_at_barrier(unsigned counted) {
  unsigned count = 0;
  wait_for_block(arrive(), [&] { count = step::count_at_barrier(counted != 0); });
  return count;
}

void grid_barrier() {
  watched_block& own = *watched_thread->block;
  launch& work = *own.work;
  const std::uint64_t passed = work.grid_barriers;
  wait_for_block(arrive(), [] { step::grid_barrier(); });
  if (work.grid_barriers == passed) {
    ++work.grid_barriers;
    work.grid_barrier = now;
  }
  if (work.alone) own.floor = work.grid_barrier;
  own.refresh();
}

// It orders as a flag would that each thread sets after a fence. The flag's address is one that no memory has.
unsigned numbered_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted) {
  thread& self = arrive();
  const unwatched checker;
  const address flag = self.block->dynamic_shared.start - 4 * (number % 16 + 1);
  fence(self, scope::block);
  release(self, flag, scope::block);
  note_switch(*self.block);
  self.block->touched_shared.emplace_back(reinterpret_cast<std::byte*>(flag), 4);
  const unsigned count = lockstep_device_named_barrier(number, threads, waits, counted);
  if (waits != 0) acquire(self, flag, scope::block, false);
  return count;
}

void sync_warp(unsigned mask) { meet_checked(warp_call::sync, mask, 0); }

unsigned shuffle(unsigned mask, unsigned value, unsigned from, const source_place* code) {
  const exchange met = meet_checked(warp_call::shuffle, mask, value, code);
  check_source(*watched_thread, mask, from);
  return static_cast<unsigned>(value_from(met, from));
}

unsigned ballot(unsigned mask, unsigned vote) {
  return lanes_with(meet_checked(warp_call::vote, mask, vote != 0 ? 1 : 0), 1);
}
unsigned match(unsigned mask, unsigned long long value) {
  return lanes_with(meet_checked(warp_call::match, mask, value), value);
}
unsigned reduce(unsigned mask, unsigned value, reduction how) {
  return reduce_lanes(meet_checked(warp_call::reduce, mask, value), value, how);
}

// Running in step orders nothing: CUDA does not promise it.
unsigned converge(unsigned point, loop_turn turn) {
  note_switch(*watched_thread->block);
  const unwatched checker;
  return lockstep_device_converge(point, turn);
}

void change_depth(int by) {
  const unwatched checker;
  lockstep_change_depth(by);
}

// The compiler has shown that all lanes and gangs which come to any barrier next come to the same.
void note_gang_barrier(const source_place* code, unsigned mask) {
  watched_block& own = *this_block;
  own.barrier_place = site_of(0, code);
  own.gangs_at_barrier.emplace_back(own.gang_first, mask);
}

void note_gang_resumes(unsigned first, unsigned lanes) {
  watched_block& own = *this_block;
  // The first to have come ends the barrier. The others may find it at the next one.
  if (!own.gangs_at_barrier.empty() && own.gangs_at_barrier.front().first == first) {
    unsigned waiting = 0;
    for (const auto& [rank, mask] : own.gangs_at_barrier) waiting += std::popcount(mask);
    if (waiting < std::exchange(own.live_threads, waiting)) warn_of_return(own.barrier_place, last_returned(own));
    own.gangs_at_barrier.clear();
    pass_barrier(own);
  }
  resume_gang(first, lanes);
}

// It has shown that too of warp calls. So a lane that is not here has returned.
void note_gang_meeting(lane_words masks, lane_words sources, warp_call call, const source_place* code, unsigned mask) {
  watched_block& own = *this_block;
  thread* const members = &own.threads[own.gang_first];
  if (masks.stride == 0 && masks[0] == ~0U) {
    meet_lanes(*members, call, mask, ~0U);
    return own.refresh_gang();
  }
  for_each_lane(mask, [&](unsigned lane) { members[lane].waits_at = site_of(0, code); });
  unsigned have_met = 0;
  for_each_lane(mask, [&](unsigned lane) {
    const auto named = static_cast<unsigned>(masks[lane]);
    check_caller(members[lane], named);
    if (call == warp_call::shuffle) check_source(members[lane], named, static_cast<unsigned>(sources[lane]));
    if (((have_met | ~named) >> lane & 1) != 0) return;
    unsigned alike = 0;
    for_each_lane(mask & named, [&](unsigned other) {
      masks[other] == named ? void(alike |= 1U << other) : blame_absence(members[lane], named, members[other]);
    });
    have_met |= alike;
    meet_lanes(members[lane], call, alike, named);
  });
  own.refresh_gang();
}

void report_deadlock(unsigned rank) {
  const unsigned first = rank / 32 * 32;
  const unsigned mask = block.fibers[rank].mask;
  const std::vector<thread>& threads = this_block->threads;
  unsigned meeting = 0;
  for (const unsigned each : this_block->warps[rank / 32].meeting) meeting |= each;
  for_each_lane(mask & block.warps[rank / 32].live, [&](unsigned lane) {
    const thread& other = threads[first + lane];
    if ((meeting >> lane & 1) == 0 || block.fibers[first + lane].mask != mask)
      blame_absence(threads[rank], mask, other);
  });
}

}  // namespace lockstep::detail::cpu::checked
