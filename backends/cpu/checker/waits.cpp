#include "waits.hpp"

#include <lockstep/cpu/compiled/primitives.hpp>
#include <lockstep/cpu/steps.hpp>

#include "findings.hpp"
#include "order.hpp"
#include "scheduler/watcher.hpp"
#include "services.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Notes where the thread waits.
thread& arrive() {
  thread& self = *watched_thread;
  self.waits_at = self.calls_at;
  return self;
}

void compare_barriers(thread& self) {
  watched_block& own = *self.block;
  if (own.first_at_barrier == nullptr) own.first_at_barrier = &self;
  const thread& first = *own.first_at_barrier;
  if (first.waits_at == self.waits_at) return;
  find({word::barrier, self.waits_at, first.waits_at}, [&] {
    return account{actor::of(self), "waits for its block", actor::of(first).text() + " waits somewhere else,"};
  });
}

/// The first thread to go on after a wait notes its end, for all.
template <class Wait>
void wait_for_block(Wait wait) {
  thread& self = arrive();
  const unwatched checker;
  watched_block& own = *self.block;
  compare_barriers(self);
  const std::uint64_t passed = own.barriers;
  wait();
  if (own.barriers != passed) return;
  ++own.barriers;
  own.first_at_barrier = nullptr;
  pass_barrier(own);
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

exchange meet_checked(warp_call call, unsigned mask, unsigned long long value) {
  thread& self = arrive();
  const unwatched checker;
  const unsigned own_lane = self.rank % 32;
  if ((mask >> own_lane & 1) == 0)
    blame_mask(self, "is lane " + std::to_string(own_lane) + ", which its " + hex(mask) + " leaves out");
  self.call = call;
  self.meeting = true;
  const exchange met = meet(wait_kind::warp, mask, value);
  if (!std::exchange(self.meeting, false) || (mask >> own_lane & 1) == 0) return met;
  for_each_lane(met.lanes, [&](unsigned lane) {
    thread& other = (&self - own_lane)[lane];
    other.meeting = false;
    if (other.call != call)
      call == warp_call::sync ? blame_absence(other, mask, self) : blame_absence(self, mask, other);
  });
  meet_lanes(self, met.lanes, mask);
  return met;
}

}  // namespace

void barrier() {
  wait_for_block([] { step::barrier(); });
}

unsigned count_at_barrier(unsigned counted) {
  unsigned count = 0;
  wait_for_block([&] { count = step::count_at_barrier(counted != 0); });
  return count;
}

void grid_barrier() {
  watched_block& own = *watched_thread->block;
  launch& work = *own.work;
  const std::uint64_t passed = work.grid_barriers;
  wait_for_block([] { step::grid_barrier(); });
  if (work.grid_barriers == passed) {
    ++work.grid_barriers;
    work.grid_barrier = now;
  }
  if (work.alone) own.floor = work.grid_barrier;
}

// It orders as a flag would that each thread sets after a fence. The flag's address is one that no memory has.
unsigned numbered_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted) {
  thread& self = arrive();
  const unwatched checker;
  const address flag = self.block->dynamic_shared.start - 4 * (number % 16 + 1);
  fence(self, scope::block);
  release(self, flag);
  self.block->touched_shared.emplace_back(reinterpret_cast<std::byte*>(flag), 4);
  const unsigned count = lockstep_device_named_barrier(number, threads, waits, counted);
  if (waits != 0) acquire(self, flag, false);
  return count;
}

void sync_warp(unsigned mask) { meet_checked(warp_call::sync, mask, 0); }

unsigned shuffle(unsigned mask, unsigned value, unsigned from) {
  const exchange met = meet_checked(warp_call::shuffle, mask, value);
  if (const thread& self = *watched_thread; (mask >> from & 1) == 0 && (mask >> met.lane & 1) != 0) {
    const unwatched checker;
    blame_mask(self, "takes a value from lane " + std::to_string(from) + ", which its " + hex(mask) + " leaves out");
  }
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
  const unwatched checker;
  return lockstep_device_converge(point, turn);
}

void change_depth(int by) {
  const unwatched checker;
  lockstep_change_depth(by);
}

void report_deadlock(unsigned rank) {
  const unsigned first = rank / 32 * 32;
  const unsigned mask = block.fibers[rank].mask;
  const std::vector<thread>& threads = this_block->threads;
  for_each_lane(mask & block.warps[rank / 32].live, [&](unsigned lane) {
    const thread& other = threads[first + lane];
    if (!other.meeting || block.fibers[first + lane].mask != mask) blame_absence(threads[rank], mask, other);
  });
}

}  // namespace lockstep::detail::cpu::checked
