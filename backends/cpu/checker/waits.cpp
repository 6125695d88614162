#include "waits.hpp"

#include <lockstep/cpu/checked_steps.hpp>
#include <lockstep/cpu/plain_steps.hpp>

#include "findings.hpp"
#include "order.hpp"
#include "scheduler/watcher.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Notes where the thread waits. Null in code that the checker does not watch.
thread* arrive(void* code) {
  thread* const self = watched_thread;
  if (self != nullptr) self->waits_at = site_at(self->frame, reinterpret_cast<address>(code));
  return self;
}

/// Compilers copy calls, so two sites may be one place in the source.
void compare_barriers(thread& self, int which) {
  watched_block& own = *self.block;
  if (own.first_at_barrier == nullptr) {
    own.first_at_barrier = &self;
    own.first_barrier_number = which;
  }
  const thread& first = *own.first_at_barrier;
  if (own.first_barrier_number == which &&
      (first.waits_at == self.waits_at || trail_of(first.waits_at).places == trail_of(self.waits_at).places)) {
    return;
  }
  find({word::barrier, self.waits_at, first.waits_at}, [&] {
    return account{actor::of(self), "waits for its block", actor::of(first).text() + " waits somewhere else,"};
  });
}

/// The first thread to go on after a wait notes its end, for all.
template <class Wait>
void wait_for_block(thread* self, int which, Wait wait) {
  const unwatched checker;
  if (self == nullptr) return wait();
  watched_block& own = *self->block;
  compare_barriers(*self, which);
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

}  // namespace

void barrier(int which) {
  wait_for_block(arrive(__builtin_return_address(0)), which, [] { plain::barrier(); });
}

int count_at_barrier(bool counted) {
  int count = 0;
  wait_for_block(arrive(__builtin_return_address(0)), 0, [&] { count = plain::count_at_barrier(counted); });
  return count;
}

void grid_barrier() {
  thread* const self = arrive(__builtin_return_address(0));
  if (self == nullptr) return plain::grid_barrier();
  launch& work = *self->block->work;
  const std::uint64_t passed = work.grid_barriers;
  wait_for_block(self, 0, [] { plain::grid_barrier(); });
  if (work.grid_barriers == passed) {
    ++work.grid_barriers;
    work.grid_barrier = now;
  }
  if (work.alone) self->block->floor = work.grid_barrier;
}

void let_block_run() {
  const unwatched checker;
  plain::let_block_run();
}

exchange meet(warp_call call, unsigned mask, unsigned long long value) {
  thread* const self = arrive(__builtin_return_address(0));
  const unwatched checker;
  if (self == nullptr) return plain::meet(call, mask, value);
  const unsigned own_lane = self->rank % 32;
  if ((mask >> own_lane & 1) == 0)
    blame_mask(*self, "is lane " + std::to_string(own_lane) + ", which its " + hex(mask) + " leaves out");
  self->call = call;
  self->meeting = true;
  const exchange met = plain::meet(call, mask, value);
  if (!std::exchange(self->meeting, false) || (mask >> own_lane & 1) == 0) return met;
  for_each_lane(met.lanes, [&](unsigned lane) {
    thread& other = (self - own_lane)[lane];
    other.meeting = false;
    if (other.call != call)
      call == warp_call::sync ? blame_absence(other, mask, *self) : blame_absence(*self, mask, other);
  });
  meet_lanes(*self, met.lanes, mask);
  return met;
}

unsigned converge(unsigned long long place) {
  const unwatched checker;
  return plain::converge(place);
}

void take_from(unsigned mask, unsigned lane) {
  const thread* const self = watched_thread;
  if (self == nullptr || (mask >> lane & 1) != 0 || (mask >> self->rank % 32 & 1) == 0) return;
  const unwatched checker;
  blame_mask(*self, "takes a value from lane " + std::to_string(lane) + ", which its " + hex(mask) + " leaves out");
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
