// What the host hands to the kernels of the reduction's two passes.
#pragma once

#include <bit>

#include "eq_table.hpp"
#include "reduction_plan.hpp"

namespace lockstep::jagged::detail {

/// Two vectors, whose inner product a sumcheck proves.
template <class F>
struct factors {
  planes<F> data;
  planes<F> weights;

  LOCKSTEP_INLINE factors operator+(std::size_t count) const { return {data + count, weights + count}; }
};

/// The first pass takes a column's blocks in periods of 2^`period_bits`, and keeps one sum more than that.
inline constexpr auto period_bits = static_cast<unsigned>(std::bit_width(lockstep::detail::sums_for_word - 1) - 1);
inline constexpr unsigned low_column_bits = 7;

/// The weight of a column's row is the column's, times `high[row >> low_bits] * low[row % 2^low_bits]`.
template <class F>
struct reduction_job {
  const std::uint32_t* dense;
  const std::uint32_t* starts;
  const segment* segments;
  const edge* edges;
  const std::uint32_t* share_starts;
  unsigned area;
  unsigned low_bits;
  unsigned segment_count;
  unsigned segment_pairs;
  unsigned edge_count;
  unsigned shares;

  eq_table<F> low;   ///< With a block of zeros on each side.
  eq_table<F> high;  ///< With room for a pack on each side.
  /// `high[i]` is `periods[i >> period_bits] * phases[i % 2^period_bits]`.
  eq_table<F> periods;
  extension<F> phases[1U << period_bits];
  eq_table<F> low_columns;
  eq_table<F> high_columns;

  /// The first pass writes a block for each pair: the segments', and then the edges'.
  factors<F> pairs;
  /// An entry for each of those, after the first rounds.
  factors<F> folded_pairs;
  /// eq(i, the first rounds' challenges).
  planes<F> fold_weights;
  /// The second pass writes an entry for each block. This takes the place of `pairs`.
  factors<F> blocks;

  [[nodiscard]] LOCKSTEP_INLINE unsigned block_words() const { return 1U << low_bits; }
  [[nodiscard]] LOCKSTEP_INLINE const std::uint32_t* block(unsigned number) const {
    return dense + (number << low_bits);
  }
  [[nodiscard]] LOCKSTEP_INLINE factors<F> pair(std::size_t number) const { return pairs + (number << low_bits); }
  [[nodiscard]] __device__ __forceinline__ extension<F> low_column_weight(unsigned column) const {
    return low_columns.from_zero().get(column % (1U << low_column_bits));
  }
  [[nodiscard]] __device__ __forceinline__ extension<F> high_column_weight(unsigned column) const {
    return high_columns.from_zero().get(column >> low_column_bits);
  }
  [[nodiscard]] __device__ __forceinline__ extension<F> column_weight(unsigned column) const {
    return low_column_weight(column) * high_column_weight(column);
  }
};

/// How many threads work on a block together in the first pass.
LOCKSTEP_INLINE constexpr unsigned strips_of(unsigned low_bits) {
  return ((1U << low_bits) - 1) / lockstep::detail::strip_words + 1;
}

}  // namespace lockstep::jagged::detail
