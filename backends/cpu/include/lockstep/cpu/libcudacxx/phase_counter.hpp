// The state of a barrier at which threads arrive and wait separately. Compiles as C++11.
#pragma once

#include <lockstep/cpu/libcudacxx/atomic_operations.hpp>

namespace lockstep::detail::cpu {

/// One word, like the GPU's: the arrivals still due, above them the arrivals in each phase, and the phase's parity.
struct phase_counter {
  using token = std::uint64_t;  ///< The word just before an arrival.
  static constexpr std::uint64_t max_count = 0x7fffffff;

  std::uint64_t word;

  static constexpr phase_counter expecting(std::uint64_t count) { return phase_counter{count << 31 | count}; }
  static constexpr bool parity(token arrival) { return arrival >> 63 != 0; }

  /// Counts `count` arrivals, of which `leaving` will not come again. The last of a phase runs `complete`.
  template <class Complete>
  token arrive(std::uint64_t count, std::uint64_t leaving, Complete&& complete) {
    const token old = __atomic_fetch_sub(&word, leaving << 31 | count, __ATOMIC_ACQ_REL);
    if ((old & max_count) == count) {
      complete();
      __atomic_fetch_add(&word, 1ULL << 63 | ((old >> 31 & max_count) - leaving), __ATOMIC_RELEASE);
    }
    return old;
  }

  token arrive(std::uint64_t count = 1, std::uint64_t leaving = 0) {
    return arrive(count, leaving, [] {});
  }

  /// Whether the phase of the given parity has ended. A caller that hears no will likely ask again, so others run.
  bool poll(bool phase, ::cuda::thread_scope scope) const {
    if (parity(__atomic_load_n(&word, __ATOMIC_ACQUIRE)) != phase) return true;
    yield_to(scope);
    return false;
  }

  void wait(bool phase, ::cuda::thread_scope scope) const {
    while (!poll(phase, scope)) {
    }
  }
};

}  // namespace lockstep::detail::cpu
