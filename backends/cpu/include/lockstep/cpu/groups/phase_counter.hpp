// The state of a barrier at which threads arrive and wait separately. Compiles as C++11.
#pragma once

#include <cstdint>

#include <lockstep/cpu/steps.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// One word, like the GPU's: the arrivals still due, above them the arrivals in each phase, and the phase's parity.
struct phase_counter {
  using token = std::uint64_t;  ///< The word just before an arrival.
  static constexpr std::uint64_t max_count = 0x7fffffff;

  std::uint64_t word;

  static constexpr phase_counter expecting(std::uint64_t count) { return phase_counter{count << 31 | count}; }
  static constexpr bool parity(token arrival) { return arrival >> 63 != 0; }

  /// Counts `count` arrivals, of which `leaving` will not come again.
  token arrive(std::uint64_t count = 1, std::uint64_t leaving = 0) {
    const token old = __atomic_fetch_sub(&word, leaving << 31 | count, __ATOMIC_ACQ_REL);
    if ((old & max_count) == count) {
      __atomic_fetch_add(&word, 1ULL << 63 | ((old >> 31 & max_count) - leaving), __ATOMIC_RELEASE);
    }
    return old;
  }

  /// Whether the phase of the given parity has ended. A caller that hears no will likely ask again, so others run.
  bool poll(bool phase) const {
    if (parity(__atomic_load_n(&word, __ATOMIC_ACQUIRE)) != phase) return true;
    step::yield();
    return false;
  }

  void wait(bool phase) const {
    while (!poll(phase)) {
    }
  }
};

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
