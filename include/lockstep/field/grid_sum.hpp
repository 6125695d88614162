// Sums extension elements over all threads of a cooperative grid.
#pragma once

#include <lockstep/field/packed.hpp>

namespace lockstep::detail {

/// Lives in shared memory. Blocks are one-dimensional, with from `lane_threads` to `MaxThreads` threads.
template <class F, unsigned Count, unsigned MaxThreads>
class grid_sum {
 public:
  static constexpr unsigned words = 4 * Count;

  /// Called by every thread. A block barrier must come between this and `finish`, and another before the next `add`.
  __device__ __forceinline__ void add(const extension<packed<F>> (&terms)[Count]) {
    const unsigned warp = threadIdx.x / 32;
    const unsigned lanes_in_warp = lesser(32, blockDim.x - 32 * warp);
    const unsigned mask = 0xffffffff >> (32 - lanes_in_warp);
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < words; ++k) {
      const std::uint32_t word = sum_of<F>(terms[k / 4].c[k % 4]).montgomery();
      // A warp sums 32-bit words only, so it takes the halves separately.
      const unsigned high = __reduce_add_sync(mask, word >> 16);
      const unsigned low = __reduce_add_sync(mask, word & 0xffff);
      if (threadIdx.x % 32 == 0) warp_totals_[warp][k] = {low, high};
    }
  }

  /// Called by the lanes' threads of every block, for step 0, 1, and so on. Lane thread k % lane_threads writes
  /// `sums[k]`, which is part k % 4 of sum k / 4. `cells` are those of `grid_total_cells`.
  __device__ __forceinline__ void finish(unsigned long long* cells, unsigned step, F* sums) {
    for_own_lanes(words, [&](unsigned k) {
      uint2 total{};
      LOCKSTEP_UNROLL
      for (unsigned warp = 0; warp < MaxThreads / 32; ++warp) {
        const uint2 halves = 32 * warp < blockDim.x ? warp_totals_[warp][k] : uint2{};
        total = {total.x + halves.x, total.y + halves.y};
      }
      totals_[k] = wide_product(total.y, 1U << 16) + total.x;
    });
    grid_totals<words>(cells, step, totals_);
    for_own_lanes(words, [&](unsigned k) { sums[k] = from_word_total<F>(totals_[k]); });
  }

 private:
  uint2 warp_totals_[MaxThreads / 32][words];  ///< Of the words' low halves and of their high halves.
  unsigned long long totals_[words];
};

}  // namespace lockstep::detail
