// Sums over a grid on a GPU. <lockstep/kernel/pack.hpp> has the contracts.
//
// A cell counts the blocks that have added to it in its top bits. Sum and count travel in one word, so no fence is
// needed, and a total costs one atomic addition and one read: about half of what a grid barrier and a read would.
#pragma once

#include <cstddef>

namespace lockstep::detail {

constexpr std::size_t grid_total_cells(unsigned /*blocks*/, unsigned steps) { return std::size_t{32} * steps; }

template <unsigned Count>
__device__ void grid_totals(unsigned long long* cells, unsigned step, unsigned long long* totals) {
  static_assert(Count < 32);
  constexpr unsigned count_shift = 52;
  if (threadIdx.x >= Count || gridDim.x == 1) return;
  unsigned long long* cell = cells + 32 * step + threadIdx.x;
  atomicAdd(cell, totals[threadIdx.x] + (1ULL << count_shift));
  unsigned long long seen = 0;
  while (seen >> count_shift != gridDim.x) seen = *static_cast<volatile unsigned long long*>(cell);
  totals[threadIdx.x] = seen & ((1ULL << count_shift) - 1);
}

}  // namespace lockstep::detail
