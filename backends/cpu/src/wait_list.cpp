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

/// Tells each of the `converging` lanes which of them have reached the same place.
void converge(const fiber* fibers, warp_state& state, unsigned converging) {
  while (converging != 0) {
    const unsigned long long site = fibers[std::countr_zero(converging)].value;
    unsigned group = 0;
    for_each_lane(converging, [&](unsigned lane) { group |= (fibers[lane].value == site ? 1U : 0U) << lane; });
    for_each_lane(group, [&](unsigned lane) { state.masks[lane] = group; });
    converging &= ~group;
  }
}

}  // namespace

void wait_list::reset(unsigned first, unsigned end) {
  warps_ = (end + 31) / 32;
  for (unsigned warp = 0; warp < warps_; ++warp) {
    ready_[warp] = live_[warp] = lanes_below(warp, end) & ~lanes_below(warp, first);
    in_exchange_[warp] = 0;
  }
  live_count_ = end - first;
  at_barrier_ = 0;
  tally_ = 0;
  barrier_spans_grid_ = false;
}

/// Files the lanes that ran, and returns those that only waited for the phase to end.
unsigned wait_list::file_warp(unsigned warp) {
  fiber* fibers = block.fibers + std::size_t{warp} * 32;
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
    if (wait == wait_kind::tally) tally_ += fibers[lane].value;
    if (wait == wait_kind::grid) barrier_spans_grid_ = true;
  });
  converge(fibers, block.warps[warp], converging);
  in_exchange_[warp] |= exchanging;
  live_[warp] &= ~returned;
  live_count_ -= static_cast<unsigned>(std::popcount(returned));
  at_barrier_ += static_cast<unsigned>(std::popcount(ready_[warp] & ~(exchanging | converging | yielding | returned)));
  return converging | yielding;
}

/// Completes each exchange for which all the live lanes of one mask are waiting, and returns those lanes.
unsigned wait_list::finish_exchanges(unsigned warp) {
  const fiber* fibers = block.fibers + std::size_t{warp} * 32;
  warp_state& state = block.warps[warp];
  unsigned finished = 0;
  for (unsigned undecided = in_exchange_[warp]; undecided != 0;) {
    const unsigned mask = state.masks[std::countr_zero(undecided)];
    unsigned group = 0;
    for (unsigned lane = 0; lane < 32; ++lane) group |= (state.masks[lane] == mask ? 1U : 0U) << lane;
    group &= undecided;
    undecided &= ~group;
    if ((mask & live_[warp] & ~group) != 0) continue;
    for_each_lane(group, [&](unsigned lane) {
      state.values[lane] = fibers[lane].value;
      state.masks[lane] = group;
    });
    finished |= group;
  }
  in_exchange_[warp] &= ~finished;
  return finished;
}

wait_list::outcome wait_list::end_phase() {
  const bool irregular = std::exchange(block.irregular, false);
  const bool all_ran = std::equal(ready_.begin(), ready_.begin() + warps_, live_.begin());
  if (!irregular && all_ran) return outcome::same_threads;

  thread_set next;
  bool any_ready = false;
  for (unsigned warp = 0; warp < warps_; ++warp) {
    next[warp] = 0;
    if (ready_[warp] == 0) continue;
    next[warp] = file_warp(warp);
    next[warp] |= finish_exchanges(warp);
    any_ready = any_ready || next[warp] != 0;
  }
  if (live_count_ == 0) return outcome::all_returned;

  bool spans_grid = false;
  if (!any_ready) {
    if (at_barrier_ < live_count_) return outcome::deadlock;
    next = live_;
    at_barrier_ = 0;
    block.tally = std::exchange(tally_, 0);
    spans_grid = std::exchange(barrier_spans_grid_, false);
  }
  const bool same = std::equal(ready_.begin(), ready_.begin() + warps_, next.begin());
  std::copy_n(next.begin(), warps_, ready_.begin());
  if (spans_grid) return outcome::grid_barrier;
  return same ? outcome::same_threads : outcome::other_threads;
}

unsigned wait_list::stuck_thread() const {
  unsigned warp = 0;
  while (in_exchange_[warp] == 0) ++warp;
  return warp * 32 + static_cast<unsigned>(std::countr_zero(in_exchange_[warp]));
}

}  // namespace lockstep::detail::cpu
