// The wait that comes before a sleep.
#pragma once

#include <chrono>

namespace lockstep::detail::cpu {

using std::chrono::steady_clock;

/// Polls for about as long as falling asleep and waking would take. Returns whether `has_ended`.
template <class Condition>
bool spin_briefly(Condition has_ended) {
  if (has_ended()) return true;
  for (const auto end = steady_clock::now() + std::chrono::microseconds(50); steady_clock::now() < end;) {
    __builtin_ia32_pause();
    if (has_ended()) return true;
  }
  return false;
}

}  // namespace lockstep::detail::cpu
