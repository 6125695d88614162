#pragma once

namespace lockstep {

/// All that a challenger remembers. `{}` is a fresh one.
template <class F>
struct challenger_state {
  static constexpr unsigned rate = 8;

  F sponge[16];     ///< With the observed elements already written over its start.
  unsigned filled;  ///< Elements observed since the last permutation: below `rate`.
  unsigned left;    ///< Outputs not yet sampled: at most `rate`, and none if any are filled.

  friend bool operator==(const challenger_state&, const challenger_state&) = default;
};

}  // namespace lockstep
