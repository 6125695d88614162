#include "convergence.hpp"

#include "wait_list.hpp"

namespace lockstep::detail::cpu {

void warp_convergence::reset() {
  held_ = aside_ = spun_ = 0;
  known_waits_ = 0;
}

void warp_convergence::hold(unsigned lane, unsigned long long point, loop_turn turn) {
  held_ |= 1U << lane;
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
    note_spin(group, points_[first], turns_[first]);
  } else if ((yielded & ~aside_) != 0) {
    note_spin(yielded, 0, loop_turn::may_wait);
  }
  return group;
}

void warp_convergence::note_spin(unsigned lanes, unsigned long long point, loop_turn turn) {
  constexpr unsigned most_spun = 1024;  // A loop that only may be a wait gets this long to end by itself, once.
  const unsigned long long known = 1ULL << point % 64;
  if (turn == loop_turn::may_wait && (known_waits_ & known) == 0 && ++spun_ < most_spun) return;
  aside_ |= lanes;
  spun_ = 0;
  known_waits_ |= known;
}

}  // namespace lockstep::detail::cpu
