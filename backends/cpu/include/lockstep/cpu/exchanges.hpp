// Shuffles, votes, matches and reductions on fibers, each from the outcome of one exchange of values.
#pragma once

#include <lockstep/cpu/fiber.hpp>
#include <lockstep/cpu/operations.hpp>

namespace lockstep::detail::cpu {

/// A lane that took no part reads as zero.
inline unsigned long long value_from(const exchange& met, unsigned lane) {
  return (met.lanes >> lane & 1) != 0 ? met.values[lane] : 0;
}

inline unsigned lanes_with(const exchange& met, unsigned long long value) {
  unsigned found = 0;
  for (unsigned lane = 0; lane < 32; ++lane) found |= (met.values[lane] == value ? 1U : 0U) << lane;
  return found & met.lanes;
}

inline unsigned reduce_lanes(const exchange& met, unsigned own, reduction how) {
  for (unsigned rest = met.lanes & ~(1U << met.lane); rest != 0; rest &= rest - 1) {
    own = combine(how, own, static_cast<unsigned>(met.values[__builtin_ctz(rest)]));
  }
  return own;
}

}  // namespace lockstep::detail::cpu
