// Cuts the dense vector into the pieces that the reduction's kernels work on.
//
// A block is 2^low_bits neighbouring entries. Most lie inside one column, and runs of those are segments. The others,
// the edges, are worked on entry by entry.
#pragma once

#include <cstdint>
#include <vector>

namespace lockstep::jagged::detail {

inline constexpr unsigned least_low_bits = 5;
inline constexpr unsigned most_low_bits = 8;

struct segment {
  std::uint32_t first_block;
  std::uint32_t blocks;
  std::uint32_t column;
  std::uint32_t column_start;
};

struct edge {
  std::uint32_t block;
  std::uint32_t first_column;  ///< The columns of its first entry and of its last.
  std::uint32_t last_column;
};

struct reduction_plan {
  std::vector<std::uint32_t> starts;  ///< Of each column, and then the area.
  std::vector<segment> segments;
  std::vector<edge> edges;
  /// A share is the segments from one of these to the next. All shares take about equally long.
  std::vector<std::uint32_t> share_starts;

  /// The first rounds run on a pair of vectors for each edge, and two for each segment.
  [[nodiscard]] std::size_t pairs() const { return 2 * segments.size() + edges.size(); }
};

/// The length of block that leaves the least work outside the two passes.
unsigned best_low_bits(const std::vector<std::uint64_t>& heights);

/// Makes up to `shares` shares. The area is at most 2^29.
reduction_plan plan_reduction(const std::vector<std::uint64_t>& heights, unsigned low_bits, std::size_t shares);

}  // namespace lockstep::jagged::detail
