// What the host hands to the kernels of the reduction's two passes.
#pragma once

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

/// The weight of a column's row is `columns[column] * high[row >> low_bits] * low[row % 2^low_bits]`.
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
  unsigned edge_count;
  unsigned shares;

  eq_table<F> low;   ///< With a block of zeros on each side.
  eq_table<F> high;  ///< With room for a pack on each side.
  eq_table<F> columns;

  /// The first pass writes a block for each pair: two pairs for each segment, and then one for each edge.
  factors<F> pairs;
  /// An entry for each of those, after the first rounds.
  factors<F> folded_pairs;
  /// eq(i, the first rounds' challenges).
  planes<F> fold_weights;
  /// The second pass writes an entry for each block. This takes the place of `pairs`.
  factors<F> blocks;

  [[nodiscard]] LOCKSTEP_INLINE unsigned block_words() const { return 1U << low_bits; }
  [[nodiscard]] LOCKSTEP_INLINE const std::uint32_t* block(std::size_t number) const {
    return dense + (number << low_bits);
  }
};

/// How many threads work on a block together in the first pass.
LOCKSTEP_INLINE constexpr unsigned strips_of(unsigned low_bits) {
  return ((1U << low_bits) - 1) / lockstep::detail::strip_words + 1;
}

}  // namespace lockstep::jagged::detail
