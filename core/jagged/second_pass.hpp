// The reduction's second pass over the data, which binds a block's low bits to the first rounds' challenges.
#pragma once

#include "edges.hpp"

namespace lockstep::jagged::detail {

/// That many share each load of the weights.
inline constexpr unsigned blocks_folded_at_once = 2;

LOCKSTEP_INLINE constexpr std::size_t fold_data_items(unsigned whole_blocks) {
  return team_items((whole_blocks + blocks_folded_at_once - 1) / blocks_folded_at_once);
}

template <class F>
LOCKSTEP_STAGE void fold_blocks(const reduction_job<F>& job) {
  const unsigned whole_blocks = job.area >> job.low_bits;
  for (const std::size_t item : grid_items(fold_data_items(whole_blocks))) {
    const auto first = static_cast<unsigned>(item / team_threads) * blocks_folded_at_once;
    const auto member = static_cast<unsigned>(item % team_threads);
    lockstep::detail::product_sum<F> sums[blocks_folded_at_once]{};
    add_products(sums, job.fold_weights, job.block_words(), member, [&](unsigned block, unsigned word, auto& packs) {
      const std::uint32_t* const run = job.block(lockstep::detail::lesser(first + block, whole_blocks - 1)) + word;
      lockstep::detail::prefetch(run, 2048);
      lockstep::detail::load_packs(run, packs);
    });
    LOCKSTEP_UNROLL
    for (unsigned block = 0; block < blocks_folded_at_once; ++block) {
      const extension<F> total = team_total<F>(sums[block].value());
      if (member == 0 && first + block < whole_blocks) job.blocks.data.set(first + block, total);
    }
  }
}

template <class F>
__global__ void __launch_bounds__(256) fold_data(const reduction_job<F> job) {
  fold_blocks(job);
}

/// How many threads spread one segment's weights.
LOCKSTEP_INLINE constexpr unsigned spreaders_of(unsigned low_bits) {
  const unsigned strips = strips_of(low_bits);
  return strips * lockstep::detail::lesser(strips, 4);
}

/// The weights need no pass: the first rounds have folded the shapes, which only want their blocks' factors.
template <class F>
LOCKSTEP_STAGE void spread_shapes(const reduction_job<F>& job, unsigned number, unsigned spreader) {
  using element = extension<packed<F>>;
  const segment part = job.segments[number];
  if (spreader * pack_width >= part.blocks) return;
  const extension<F> column_weight = job.column_weight(part.column);
  const element later = broadcast(job.folded_pairs.weights.get(part.pair) * column_weight);
  const element earlier = broadcast(job.folded_pairs.weights.get(part.pair + 1) * column_weight);
  const unsigned end = part.first_block + part.blocks;
  const unsigned step = spreaders_of(job.low_bits) * pack_width;
  for (unsigned block = part.first_block + spreader * pack_width; block < end; block += step) {
    const unsigned high = job.high.lead + block - (part.column_start >> job.low_bits);
    const element weights = job.high.entries.load(high) * later + job.high.entries.load(high - 1) * earlier;
    if (block + pack_width <= end) {
      job.blocks.weights.store(block, weights);
    } else {
      extension<F> each[pack_width];
      store_packed(each, pack_width, 0, weights);
      for (unsigned place = 0; block + place < end; ++place) job.blocks.weights.set(block + place, each[place]);
    }
  }
}

template <class F>
__global__ void fold_weights(const reduction_job<F> job, bool summed_edges) {
  const unsigned spreaders = spreaders_of(job.low_bits);
  for (const std::size_t item : grid_items(std::size_t{job.segment_count} * spreaders)) {
    spread_shapes(job, static_cast<unsigned>(item) / spreaders, static_cast<unsigned>(item) % spreaders);
  }
  if (summed_edges) return;
  const factors<F> edges = job.folded_pairs + job.segment_pairs;
  for (const std::size_t number : grid_items(job.edge_count)) {
    set_folded_edge(job, job.edges[number].block, edges.data.get(number), edges.weights.get(number));
  }
}

/// The data after `rounds` rounds, for fewer than bind a block. It is one more pass.
template <class F>
__global__ void fold_short_stacks(const F* dense, unsigned area, const extension<F>* challenges, unsigned rounds,
                                  extension<F>* stacked) {
  for (const std::size_t stack : grid_items(((area - 1) >> rounds) + 1)) {
    extension<F> waiting[most_low_bits];  // By round: the even entry, until its odd neighbour is folded too.
    for (unsigned i = 0; i < 1U << rounds; ++i) {
      const std::size_t position = stack << rounds | i;
      extension<F> value{{position < area ? dense[position] : F{}}};
      unsigned round = 0;
      for (; (i >> round & 1) != 0; ++round) value = waiting[round] + (value - waiting[round]) * challenges[round];
      (round == rounds ? stacked[stack] : waiting[round]) = value;
    }
  }
}

}  // namespace lockstep::jagged::detail
