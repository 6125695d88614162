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
      std::uint32_t word = 0;
      if constexpr (pack_width == 1) {
        word = static_cast<std::uint32_t>(pack_total(terms[k / 4].c[k % 4].montgomery()));
      } else {
        word = from_word_total<F>(pack_total(terms[k / 4].c[k % 4].montgomery())).montgomery();
      }
      // A warp sums 32-bit words only, so it takes the halves separately.
      const unsigned high = __reduce_add_sync(mask, word >> 16);
      const unsigned low = __reduce_add_sync(mask, word & 0xffff);
      if (threadIdx.x % 32 == 0) warp_totals_[warp][k] = (static_cast<unsigned long long>(high) << 16) + low;
    }
  }

  /// Called by the lanes' threads of every block, for step 0, 1, and so on. Lane thread k % lane_threads writes
  /// `sums[k]`, which is part k % 4 of sum k / 4. `cells` are those of `grid_total_cells`.
  __device__ __forceinline__ void finish(unsigned long long* cells, unsigned step, F* sums) {
    unsigned long long* totals = warp_totals_[0];
    for (unsigned k = threadIdx.x; k < words; k += lane_threads) {
      unsigned long long total = 0;
      for (unsigned warp = 0; 32 * warp < blockDim.x; ++warp) total += warp_totals_[warp][k];
      totals[k] = total;
    }
    grid_totals<words>(cells, step, totals);
    for (unsigned k = threadIdx.x; k < words; k += lane_threads) sums[k] = from_word_total<F>(totals[k]);
  }

 private:
  unsigned long long warp_totals_[MaxThreads / 32][words];
};

}  // namespace lockstep::detail
