#include "convergence.hpp"

#include "wait_list.hpp"

namespace lockstep::detail::cpu {
namespace {

/// How long lanes that only may be waiting get to finish by themselves, and what a turn of their loop takes of that.
constexpr unsigned patience = 1 << 16;
constexpr unsigned turn_cost = 64;

}  // namespace

void warp_convergence::reset() {
  held_ = aside_ = yielded_ = spun_ = 0;
  known_waits_ = 0;
}

void warp_convergence::hold(unsigned lane, unsigned long long point, loop_turn turn) {
  held_ |= 1U << lane;
  yielded_ &= ~(1U << lane);
  points_[lane] = point;
  turns_[lane] = turn;
}

unsigned warp_convergence::lowest_of(unsigned lanes) const {
  unsigned long long lowest = ~0ULL;
  unsigned group = 0;
  for_each_lane(lanes, [&](unsigned lane) {
    if (points_[lane] < lowest) lowest = points_[lane], group = 0;
    group |= (points_[lane] == lowest ? 1U : 0U) << lane;
  });
  return group;
}

unsigned long long warp_convergence::next_point() const {
  const unsigned next = lowest_of(held_ & ~aside_);
  return next != 0 ? points_[std::countr_zero(next)] : ~0ULL;
}

unsigned warp_convergence::choose(unsigned running, unsigned yielded) {
  if (((held_ | running) & ~aside_) == 0) aside_ = 0;
  const unsigned group = (running & ~aside_) == 0 ? lowest_of(held_ & ~aside_) : 0;
  held_ &= ~group;
  const auto first = static_cast<unsigned>(std::countr_zero(group));
  if (held_ == 0 && running == 0) {
    aside_ = spun_ = 0;
  } else if (group != 0 && turns_[first] != loop_turn::works) {
    note_spin(group, points_[first], turns_[first] == loop_turn::waits ? patience : turn_cost);
  } else if (const unsigned again = yielded & yielded_ & ~aside_; again != 0) {
    note_spin(again, 0, turn_cost);
  } else if ((yielded & ~aside_) != 0 &&
             ++spun_ >= patience) {  // Any long loop with atomics or fences yields at times.
    set_aside(yielded);
  }
  yielded_ |= yielded;
  return group;
}

void warp_convergence::note_spin(unsigned lanes, unsigned long long point, unsigned cost) {
  const unsigned long long known = 1ULL << point % 64;
  spun_ += cost;
  if ((known_waits_ & known) == 0 && spun_ < patience) return;
  known_waits_ |= known;
  set_aside(lanes);
}

void warp_convergence::set_aside(unsigned lanes) {
  aside_ |= lanes;
  spun_ = 0;
}

}  // namespace lockstep::detail::cpu
