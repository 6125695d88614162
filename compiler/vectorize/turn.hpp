// What turns.cpp and the scheduler of a warp's lanes, compiler/device/turns.cpp, know of each other.
#pragma once

namespace lockstep::compiler {

/// Why a lane has stopped. Those from `sync_warp` on are warp calls.
enum class stop : unsigned { ready, polling, at_barrier, at_end, returned, sync_warp, ballot, shuffle, match, reduce };

constexpr unsigned bit_of(stop which) { return 1U << static_cast<unsigned>(which); }

constexpr unsigned no_place = ~0U;

/// Each lane has one.
struct turn {
  unsigned place;  ///< Where it will go on. Places are numbered in the order of the code.
  stop why;
  unsigned mask, low, high, third;  ///< A warp call's arguments. Its result comes back in `low`.

  // These are the same in all lanes.
  unsigned live;    ///< The lanes that have not returned.
  unsigned polled;  ///< The place of the lanes that polled last.
  unsigned laps;    ///< Over all the places where lanes poll.
};

}  // namespace lockstep::compiler
