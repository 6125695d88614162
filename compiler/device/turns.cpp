// Chooses which lanes of a warp run next, where they take turns. All lanes call it together.
#include "../vectorize/turn.hpp"
#include "steps.hpp"

namespace {

using namespace lockstep::compiler;

/// Makes the warp calls that all their lanes have come to, be it at different places.
[[gnu::always_inline]] inline void exchange(turn& own, unsigned stops) {
  for (unsigned left = lockstep_step_ballot(own.why >= stop::sync_warp); left != 0;) {
    const unsigned mask = lockstep_step_read_lane(own.mask, __builtin_ctz(left));
    const bool belongs = own.why >= stop::sync_warp && own.mask == mask;
    const unsigned group = lockstep_step_ballot(belongs), lanes = mask & own.live;
    left &= ~group;
    if ((lanes & ~group) != 0) continue;
    unsigned result = 0;
    const auto serve = [&](stop call, auto body) __attribute__((always_inline)) {
      if ((stops & bit_of(call)) == 0) return;
      const unsigned found = body();
      result = own.why == call ? found : result;
    };
    serve(stop::ballot, [&] { return lockstep_vector_ballot(lanes, own.low); });
    serve(stop::shuffle, [&] { return lockstep_vector_shuffle(lanes, own.low, own.third % 32); });
    serve(stop::match, [&] { return lockstep_vector_match(lanes, (own.high * 1ULL) << 32 | own.low); });
    serve(stop::reduce, [&] {
      return lockstep_vector_reduce(lanes, own.low, static_cast<lockstep::detail::cpu::reduction>(own.third));
    });
    own.low = belongs ? result : own.low;
    own.why = belongs ? stop::ready : own.why;
  }
}

/// Goes round the places where lanes poll. After some laps, the block's other gangs get their turn.
[[gnu::always_inline]] inline unsigned next_to_poll(turn& own) {
  constexpr unsigned laps_in_a_row = 32;
  const unsigned place = own.why == stop::polling ? own.place : no_place;
  own.polled = lockstep_step_least(place > own.polled ? place : no_place);
  if (own.polled == no_place) {
    if (++own.laps % laps_in_a_row == 0) lockstep_step_pause();
    own.polled = lockstep_step_least(place);
  }
  own.why = place == own.polled ? stop::ready : own.why;
  return own.polled;
}

}  // namespace

/// Returns the place from which ready lanes go on, or `no_place` once all are at the end. Those that are furthest
/// behind go first, and so rejoin the others. `stops` has a bit for each kind that the kernel has.
extern "C" [[gnu::flatten]] unsigned lockstep_vector_next_turn(turn& own, unsigned stops) {
  for (;;) {
    own.live = lockstep_step_ballot(own.why != stop::returned);
    if (stops >= bit_of(stop::sync_warp)) exchange(own, stops);
    const unsigned first = lockstep_step_least(own.why == stop::ready ? own.place : no_place);
    if (first != no_place) return first;
    if ((stops & bit_of(stop::polling)) != 0 && lockstep_step_ballot(own.why == stop::polling) != 0)
      return next_to_poll(own);
    if (stops >= bit_of(stop::sync_warp) && own.why >= stop::sync_warp)
      lockstep::detail::cpu::lockstep_device_fail("deadlock: it waits for lanes of its warp that wait somewhere else");
    if ((stops & bit_of(stop::at_barrier)) == 0 || lockstep_step_ballot(own.why == stop::at_barrier) == 0)
      return no_place;
    lockstep_step_barrier();
    own.why = own.why == stop::at_barrier ? stop::ready : own.why;
  }
}
