#include "wait_list.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::detail::cpu {
namespace {

/// The lanes of `warp` whose threads' ranks are below `rank`.
unsigned lanes_below(unsigned warp, unsigned rank) {
  const unsigned count = std::clamp(rank, warp * 32, warp * 32 + 32) - warp * 32;
  return static_cast<unsigned>((1ULL << count) - 1);
}

}  // namespace

void wait_list::reset(unsigned first, unsigned end, bool laps, bool keeps_pace) {
  laps_ = laps;
  // No more, as a warp may be spinning on what another has yet to write.
  laps_in_phase_ = laps && !keeps_pace ? 64 : 0;
  warps_ = (end + 31) / 32;
  for (unsigned warp = 0; warp < warps_; ++warp) {
    warp_state& state = block.warps[warp];
    state.live = lanes_below(warp, end) & ~lanes_below(warp, first);
    state.arrived = state.gathered = 0;
    state.laps = laps_in_phase_;
    state.next_point = ~0ULL;
    convergence_[warp].reset();
    make_ready(warp, state.live);
    in_exchange_[warp] = 0;
  }
  live_count_ = end - first;
  at_barrier_ = 0;
  tally_ = 0;
  barrier_spans_grid_ = false;
}

void wait_list::make_ready(unsigned warp, unsigned lanes) {
  ready_[warp] = lanes;
  block.warps[warp].running = laps_ ? lanes : 0;
}

/// Files the lanes that ran, and returns those that only waited for the phase to end.
unsigned wait_list::file_warp(unsigned warp) {
  fiber* fibers = block.fibers + std::size_t{warp} * 32;
  warp_state& state = block.warps[warp];
  const unsigned long long* values = state.values[state.posting];
  state.posting ^= 1;
  state.arrived = state.gathered = 0;
  state.laps = laps_in_phase_;
  unsigned exchanging = 0;
  unsigned converging = 0;
  unsigned yielding = 0;
  unsigned returned = 0;
  for_each_lane(ready_[warp], [&](unsigned lane) {
    const wait_kind wait = std::exchange(fibers[lane].wait, wait_kind::barrier);
    if (wait == wait_kind::barrier) return;
    exchanging |= (wait == wait_kind::warp ? 1U : 0U) << lane;
    returned |= (wait == wait_kind::returned ? 1U : 0U) << lane;
    if (wait == wait_kind::warp || wait == wait_kind::returned) return;
    converging |= (wait == wait_kind::converge ? 1U : 0U) << lane;
    yielding |= (wait == wait_kind::yield ? 1U : 0U) << lane;
    if (wait == wait_kind::tally) tally_ += values[lane];
    if (wait == wait_kind::grid) barrier_spans_grid_ = true;
  });
  for_each_lane(converging, [&](unsigned lane) {
    convergence_[warp].hold(lane, values[lane], static_cast<loop_turn>(fibers[lane].mask));
  });
  in_exchange_[warp] |= exchanging;
  state.live &= ~returned;
  live_count_ -= static_cast<unsigned>(std::popcount(returned));
  at_barrier_ += static_cast<unsigned>(std::popcount(ready_[warp] & ~(exchanging | converging | yielding | returned)));
  return yielding;
}

/// Completes each exchange for which all the live lanes of one mask are waiting, and returns those lanes.
unsigned wait_list::finish_exchanges(unsigned warp) {
  const fiber* fibers = block.fibers + std::size_t{warp} * 32;
  warp_state& state = block.warps[warp];
  unsigned finished = 0;
  for (unsigned undecided = in_exchange_[warp]; undecided != 0;) {
    const unsigned mask = fibers[std::countr_zero(undecided)].mask;
    unsigned group = 0;
    for_each_lane(undecided, [&](unsigned lane) { group |= (fibers[lane].mask == mask ? 1U : 0U) << lane; });
    undecided &= ~group;
    if ((mask & state.live & ~group) == 0) finished |= group;
  }
  // The values of lanes that go on waiting must be there whichever array is read when their wait ends.
  for_each_lane(in_exchange_[warp] & ~finished,
                [&](unsigned lane) { state.values[state.posting][lane] = state.values[state.posting ^ 1][lane]; });
  in_exchange_[warp] &= ~finished;
  return finished;
}

/// The lanes of a warp that run in the next phase, unless it ends a barrier.
unsigned wait_list::next_lanes(unsigned warp) {
  const unsigned yielded = file_warp(warp);
  const unsigned running = yielded | finish_exchanges(warp);
  const unsigned converged = convergence_[warp].release(running, yielded);
  for_each_lane(converged, [&](unsigned lane) { block.fibers[warp * 32 + lane].mask = converged; });
  block.warps[warp].next_point = convergence_[warp].next_point();
  return running | converged;
}

wait_list::outcome wait_list::end_phase() {
  const unsigned long long events = std::exchange(block.events, 0);
  if (events == live_count_ * return_event) return outcome::all_returned;
  bool all_at_barrier = events == 0;
  for (unsigned warp = 0; warp < warps_; ++warp) {
    all_at_barrier &= ready_[warp] == block.warps[warp].live && block.warps[warp].arrived == 0;
  }
  if (all_at_barrier) return outcome::same_threads;

  thread_set next;
  bool any_ready = false;
  for (unsigned warp = 0; warp < warps_; ++warp) {
    next[warp] = ready_[warp] != 0 ? next_lanes(warp) : 0;
    any_ready = any_ready || next[warp] != 0;
  }
  if (live_count_ == 0) return outcome::all_returned;

  bool spans_grid = false;
  if (!any_ready) {
    if (at_barrier_ < live_count_) return outcome::deadlock;
    for (unsigned warp = 0; warp < warps_; ++warp) next[warp] = block.warps[warp].live;
    at_barrier_ = 0;
    block.tally = std::exchange(tally_, 0);
    spans_grid = std::exchange(barrier_spans_grid_, false);
  }
  const bool same = std::equal(ready_.begin(), ready_.begin() + warps_, next.begin());
  for (unsigned warp = 0; warp < warps_ && !same; ++warp) make_ready(warp, next[warp]);
  if (spans_grid) return outcome::grid_barrier;
  return same ? outcome::same_threads : outcome::other_threads;
}

unsigned wait_list::stuck_thread() const {
  unsigned warp = 0;
  while (in_exchange_[warp] == 0) ++warp;
  return warp * 32 + static_cast<unsigned>(std::countr_zero(in_exchange_[warp]));
}

}  // namespace lockstep::detail::cpu
