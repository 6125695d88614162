// Sums over a grid on a CPU. <lockstep/kernel/pack.hpp> has the contracts.
//
// Each block posts its sums on cache lines of its own and reads the others'. No block gets more than a step ahead of
// another, so two sets of lines are enough.
#pragma once

#include <cstddef>

#include <lockstep/cpu/dialect.hpp>

namespace lockstep::detail {

constexpr std::size_t grid_total_cells(unsigned blocks, unsigned /*steps*/) { return std::size_t{2} * 32 * blocks; }

template <unsigned Count>
void grid_totals(unsigned long long* cells, unsigned step, unsigned long long* totals) {
  static_assert(Count < 32);
  unsigned long long* posts = cells + std::size_t{32} * gridDim.x * (step % 2);
  unsigned long long* own = posts + std::size_t{32} * blockIdx.x;
  for (unsigned k = 0; k < Count; ++k) own[k] = totals[k];
  __atomic_store_n(own + Count, step + 1, __ATOMIC_RELEASE);

  // One sweep asks for all the lines at once; waiting for each block in turn would pay for each transfer in turn.
  for (bool all_posted = false; !all_posted;) {
    all_posted = true;
    for (std::size_t other = 0; other < gridDim.x; ++other) {
      all_posted &= __atomic_load_n(posts + 32 * other + Count, __ATOMIC_ACQUIRE) == step + 1;
    }
    cpu::spin_on_atomic(cells, all_posted);
  }
  for (unsigned k = 0; k < Count; ++k) totals[k] = 0;
  for (std::size_t other = 0; other < gridDim.x; ++other) {
    for (unsigned k = 0; k < Count; ++k) totals[k] += posts[32 * other + k];
  }
}

}  // namespace lockstep::detail
