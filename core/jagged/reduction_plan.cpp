#include "reduction_plan.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

namespace lockstep::jagged::detail {
namespace {

/// Fewer blocks are less work as edges.
constexpr std::uint32_t least_segment = 3;
/// What starting and ending a segment costs, in blocks.
constexpr std::size_t segment_cost = 32;
/// A share of so many blocks, and a group of so many edges, has pairs of at most 3/4 of its size.
constexpr std::size_t least_share = 48;
constexpr std::size_t least_edge_group = 512;

/// Sorts by how far into a block the columns start, and otherwise keeps the order.
std::vector<segment> by_offset(const std::vector<segment>& whole, std::uint32_t mask) {
  std::array<std::uint32_t, (1U << most_low_bits) + 1> places{};
  for (const segment& part : whole) ++places.at((part.column_start & mask) + 1);
  std::partial_sum(places.begin(), places.end(), places.begin());
  std::vector<segment> sorted(whole.size());
  for (const segment& part : whole) sorted[places.at(part.column_start & mask)++] = part;
  return sorted;
}

/// Splits segments where a share ends, and numbers their pairs.
void share_out(const std::vector<segment>& whole, std::size_t most_shares, reduction_plan& plan) {
  std::size_t blocks = 0;
  for (const segment& part : whole) blocks += part.blocks;
  const std::size_t shares = std::clamp<std::size_t>(blocks / least_share, 1, most_shares);
  const std::size_t quota = (blocks + segment_cost * whole.size()) / shares + 1;
  const std::uint32_t mask = (1U << plan.low_bits) - 1;

  plan.segments.reserve(whole.size() + shares);
  std::size_t done = 0;
  for (segment rest : by_offset(whole, mask)) {
    done += segment_cost;
    while (rest.blocks != 0) {
      const bool new_share = done >= plan.share_starts.size() * quota;
      if (new_share) plan.share_starts.push_back(static_cast<std::uint32_t>(plan.segments.size()));
      if (new_share || ((plan.segments.back().column_start ^ rest.column_start) & mask) != 0) plan.segment_pairs += 2;
      segment& taken = plan.segments.emplace_back(rest);
      taken.pair = plan.segment_pairs - 2;
      taken.blocks =
          static_cast<std::uint32_t>(std::min<std::size_t>(rest.blocks, plan.share_starts.size() * quota - done));
      rest.first_block += taken.blocks;
      rest.blocks -= taken.blocks;
      done += taken.blocks;
    }
  }
  plan.share_starts.push_back(static_cast<std::uint32_t>(plan.segments.size()));
}

/// An entry of a pair takes 48 bytes, with the room to fold it.
std::uint64_t most_pair_entries(std::uint64_t area) { return area / 8 + 1024; }

/// The length of block that leaves the least work outside the two passes, and likely few enough edges.
unsigned best_low_bits(const std::vector<std::uint64_t>& heights) {
  const std::uint64_t area = std::reduce(heights.begin(), heights.end());
  unsigned best = least_low_bits;
  std::uint64_t least_work = std::numeric_limits<std::uint64_t>::max();
  for (unsigned bits = least_low_bits; bits <= most_low_bits; ++bits) {
    // The entries of a column's edge and of its segment's two sums, and of the vector that the second pass leaves.
    std::uint64_t work = 0;
    std::uint64_t in_edges = 0;
    for (const std::uint64_t height : heights) {
      work += std::min(height, std::uint64_t{3} << bits) + (height >> bits);
      in_edges += height >> bits > least_segment ? std::uint64_t{1} << bits : height;
    }
    if (bits != least_low_bits && in_edges > most_pair_entries(area)) break;
    if (work <= least_work) best = bits, least_work = work;
  }
  return best;
}

reduction_plan cut(const std::vector<std::uint64_t>& heights, unsigned low_bits, plan_widths widths) {
  reduction_plan plan;
  plan.low_bits = low_bits;
  plan.starts.reserve(heights.size() + 1);
  const std::uint64_t area = std::reduce(heights.begin(), heights.end());
  plan.edges.reserve(std::min<std::size_t>((area >> low_bits) + 1, least_segment * heights.size()));
  std::vector<segment> whole;
  whole.reserve(std::min<std::size_t>((area >> low_bits) / least_segment, heights.size()));
  std::uint32_t start = 0;
  for (std::uint32_t column = 0; column < heights.size(); ++column) {
    plan.starts.push_back(start);
    const std::uint32_t end = start + static_cast<std::uint32_t>(heights[column]);
    if (end == start) continue;
    std::uint32_t block = start >> low_bits;
    if (block << low_bits != start) plan.edges.back().last_column = column, ++block;
    if (const std::uint32_t inside_end = end >> low_bits; inside_end >= block + least_segment) {
      whole.push_back({block, inside_end - block, column, start, 0});
      block = inside_end;
    }
    for (; block << low_bits < end; ++block) plan.edges.push_back({block, column, column});
    start = end;
  }
  plan.starts.push_back(start);
  const unsigned strips = ((1U << low_bits) - 1) / widths.strip_words + 1;
  share_out(whole, std::max<std::size_t>(1, widths.segment_threads / strips), plan);
  return plan;
}

bool is_small(const reduction_plan& plan) {
  return plan.pairs() << plan.low_bits <= most_pair_entries(plan.starts.back());
}

}  // namespace

reduction_plan plan_reduction(const std::vector<std::uint64_t>& heights, plan_widths widths, unsigned forced_low_bits,
                              bool forced_sums) {
  if (forced_low_bits != 0 && !forced_sums) return cut(heights, forced_low_bits, widths);
  reduction_plan plan = cut(heights, forced_sums ? least_low_bits : best_low_bits(heights), widths);
  while (!is_small(plan) && plan.low_bits != least_low_bits) plan = cut(heights, plan.low_bits - 1, widths);
  // A single block's pair is the data itself, which gives its value.
  if (!is_small(plan) || (forced_sums && plan.starts.back() > 1U << least_low_bits)) {
    plan.edge_groups = static_cast<std::uint32_t>(
        std::min<std::size_t>((plan.edges.size() + least_edge_group - 1) / least_edge_group, widths.edge_groups));
  }
  return plan;
}

}  // namespace lockstep::jagged::detail
