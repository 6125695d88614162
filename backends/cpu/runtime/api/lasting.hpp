// State that outlives `main`: the destructors of a program's globals may still use the device, and workers never stop.
#pragma once

#include <cstddef>
#include <new>

namespace lockstep::detail::cpu {

/// The process's one `State`, which is never destroyed.
template <class State>
State& lasting() {
  alignas(State) static std::byte room[sizeof(State)];
  static auto* const state = new (room) State;
  return *state;
}

}  // namespace lockstep::detail::cpu
