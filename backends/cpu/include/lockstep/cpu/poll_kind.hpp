// What a thread has done that it may be repeating as it waits for another.
#pragma once

namespace lockstep::detail::cpu {

enum class poll_kind : unsigned {
  changed,    ///< An atomic that changed memory, or a volatile store.
  read,       ///< A load that is not known to decide a loop.
  unchanged,  ///< An atomic that changed nothing, or a volatile load that decides a loop.
  fence,
  clock,
  yielded,  ///< A sleep, or a wait that the runtime knows of.
};

/// What a loop does whose turn ends at a convergence point. Other points count as `works`.
enum class loop_turn : unsigned { works, may_wait, waits };

}  // namespace lockstep::detail::cpu
