// Cuts the dense vector into the pieces that the reduction's kernels work on.
//
// A block is 2^low_bits neighbouring entries. Most lie inside one column, and runs of those are segments. The others,
// the edges, are worked on entry by entry. The first pass leaves pairs of vectors, each as long as a block.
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
  /// The first of two pairs. A share's segments have the same two if their columns start equally far into a block.
  std::uint32_t pair;
};

struct edge {
  std::uint32_t block;
  std::uint32_t first_column;  ///< The columns of its first entry and of its last.
  std::uint32_t last_column;
};

struct reduction_plan {
  unsigned low_bits = 0;
  std::vector<std::uint32_t> starts;  ///< Of each column, and then the area.
  std::vector<segment> segments;
  std::vector<edge> edges;
  /// A share is the segments from one of these to the next. All shares take about equally long.
  std::vector<std::uint32_t> share_starts;
  std::uint32_t segment_pairs = 0;
  /// With none, each edge is a pair. Otherwise the edges are summed in this many groups, to 32 pairs each.
  std::uint32_t edge_groups = 0;

  [[nodiscard]] std::size_t pairs() const {
    return segment_pairs + (edge_groups == 0 ? edges.size() : std::size_t{edge_groups} << least_low_bits);
  }
};

/// How many threads can work at once.
struct plan_widths {
  std::size_t segment_threads;
  unsigned strip_words;  ///< Of a block, for each of those.
  unsigned edge_groups;
};

/// The area is at most 2^29. Unless `low_bits` is forced, the pairs take at most 1.5 times the data's memory.
reduction_plan plan_reduction(const std::vector<std::uint64_t>& heights, plan_widths widths, unsigned forced_low_bits,
                              bool forced_sums);

}  // namespace lockstep::jagged::detail
