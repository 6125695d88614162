#include "reduction_plan.hpp"

#include <algorithm>
#include <limits>

namespace lockstep::jagged::detail {
namespace {

/// Fewer blocks are less work as edges.
constexpr std::uint32_t least_segment = 3;
/// What starting and ending a segment costs, in blocks.
constexpr std::size_t segment_cost = 12;

/// Splits segments where a share ends.
void share_out(const std::vector<segment>& whole, std::size_t shares, reduction_plan& plan) {
  std::size_t cost = 0;
  for (const segment& part : whole) cost += part.blocks + segment_cost;
  const std::size_t quota = std::max(cost / shares + 1, 4 * segment_cost);

  plan.segments.reserve(whole.size() + shares);
  std::size_t done = 0;
  for (segment rest : whole) {
    done += segment_cost;
    while (rest.blocks != 0) {
      if (done >= plan.share_starts.size() * quota) {
        plan.share_starts.push_back(static_cast<std::uint32_t>(plan.segments.size()));
      }
      segment& taken = plan.segments.emplace_back(rest);
      taken.blocks =
          static_cast<std::uint32_t>(std::min<std::size_t>(rest.blocks, plan.share_starts.size() * quota - done));
      rest.first_block += taken.blocks;
      rest.blocks -= taken.blocks;
      done += taken.blocks;
    }
  }
  plan.share_starts.push_back(static_cast<std::uint32_t>(plan.segments.size()));
}

}  // namespace

unsigned best_low_bits(const std::vector<std::uint64_t>& heights) {
  unsigned best = least_low_bits;
  std::uint64_t least_work = std::numeric_limits<std::uint64_t>::max();
  for (unsigned bits = least_low_bits; bits <= most_low_bits; ++bits) {
    // The entries of the pairs, at most three for a column, and of the vector that the second pass leaves.
    std::uint64_t work = 0;
    for (const std::uint64_t height : heights) work += std::min(height, std::uint64_t{3} << bits) + (height >> bits);
    if (work <= least_work) best = bits, least_work = work;
  }
  return best;
}

reduction_plan plan_reduction(const std::vector<std::uint64_t>& heights, unsigned low_bits, std::size_t shares) {
  reduction_plan plan;
  plan.starts.reserve(heights.size() + 1);
  std::vector<segment> whole;
  std::uint32_t start = 0;
  for (std::uint32_t column = 0; column < heights.size(); ++column) {
    plan.starts.push_back(start);
    const std::uint32_t end = start + static_cast<std::uint32_t>(heights[column]);
    if (end == start) continue;
    std::uint32_t block = start >> low_bits;
    if (block << low_bits != start) plan.edges.back().last_column = column, ++block;
    if (const std::uint32_t inside_end = end >> low_bits; inside_end >= block + least_segment) {
      whole.push_back({block, inside_end - block, column, start});
      block = inside_end;
    }
    for (; block << low_bits < end; ++block) plan.edges.push_back({block, column, column});
    start = end;
  }
  plan.starts.push_back(start);
  share_out(whole, shares, plan);
  return plan;
}

}  // namespace lockstep::jagged::detail
