// The reduction's work on edges: the blocks that lie in no segment.
//
// An edge's pair is the block itself and its weights, which takes 12 times the block's memory. So where edges are many,
// they are summed instead. Their weights are sums of 32 shapes, each of which is 1 at one entry and else 0, and a
// shape's pair has the blocks summed with their weights at that entry.
#pragma once

#include "reduction_job.hpp"
#include "team_dot.hpp"

namespace lockstep::jagged::detail {

template <class F>
struct edge_pack {
  packed<F> data;
  extension<packed<F>> weights;
};

/// The pack that starts `first` entries into an edge. Past the area it has zeros.
template <class F>
LOCKSTEP_STAGE edge_pack<F> read_edge(const reduction_job<F>& job, const edge block, unsigned first) {
  std::uint32_t data[pack_width]{};
  std::uint32_t factor_words[4][4 * pack_width]{};
  const auto factor = [&](unsigned number) { return planes<F>{factor_words[number], pack_width}; };
  const unsigned start = (block.block << job.low_bits) + first;
  unsigned column = block.first_column;
  for (unsigned place = 0; place < pack_width && start + place < job.area; ++place) {
    const unsigned position = start + place;
    for (unsigned last = block.last_column; job.starts[column + 1] <= position;) {
      const unsigned middle = (++column + last + 1) / 2;
      if (job.starts[middle] <= position) {
        column = middle;
      } else {
        last = middle - 1;
      }
    }
    const unsigned row = position - job.starts[column];
    data[place] = job.dense[position];
    factor(0).set(place, job.low_column_weight(column));
    factor(1).set(place, job.high_column_weight(column));
    factor(2).set(place, job.low.from_zero().get(row & (job.block_words() - 1)));
    factor(3).set(place, job.high.from_zero().get(row >> job.low_bits));
  }
  return {packed<F>::from_montgomery(lockstep::detail::load_pack(data)),
          (factor(0).load(0) * factor(1).load(0)) * (factor(2).load(0) * factor(3).load(0))};
}

template <class F>
__global__ void copy_edges(const reduction_job<F> job) {
  const factors<F> out = job.pair(job.segment_pairs);
  for (const std::size_t pack : grid_items(packs_for(std::size_t{job.edge_count} << job.low_bits))) {
    const std::size_t entry = pack * pack_width;
    const edge_pack<F> read =
        read_edge(job, job.edges[entry >> job.low_bits], static_cast<unsigned>(entry) & (job.block_words() - 1));
    out.data.store(entry, extension<packed<F>>{{read.data}});
    out.weights.store(entry, read.weights);
  }
}

/// Some edges, in shared memory.
template <class F>
class edge_tile {
  using element = extension<packed<F>>;
  static constexpr unsigned words = 1U << least_low_bits;
  static constexpr unsigned run_packs = lockstep::detail::run_packs;
  static constexpr unsigned run_words = lockstep::detail::run_words;

 public:
  static constexpr unsigned edges = 32;

  LOCKSTEP_STAGE void read(const reduction_job<F>& job, unsigned first_edge, unsigned end_edge) {
    for (unsigned entry = threadIdx.x * pack_width; entry < edges * words; entry += blockDim.x * pack_width) {
      const unsigned number = first_edge + entry / words;
      const edge_pack<F> found = number < end_edge ? read_edge(job, job.edges[number], entry % words) : edge_pack<F>{};
      lockstep::detail::store_pack(data_ + entry, found.data.montgomery());
      weights().store(entry, found.weights);
    }
  }

  /// The first tile `starts` the group's pairs.
  LOCKSTEP_STAGE void add_to(factors<F> pairs, bool starts) {
    for (unsigned entry = threadIdx.x * run_words; entry < words * words; entry += blockDim.x * run_words) {
      const unsigned shape = entry / words;
      const unsigned word = entry % words;
      lockstep::detail::product_sum<F> sums[run_packs]{};
      for (unsigned first = 0; first < edges * words; first += 2 * words) {
        pack_word both[2][run_packs];
        lockstep::detail::load_packs(data_ + first + word, both[0]);
        lockstep::detail::load_packs(data_ + first + words + word, both[1]);
        const extension<F> scales[2]{weights().get(first + shape), weights().get(first + words + shape)};
        LOCKSTEP_UNROLL
        for (unsigned pack = 0; pack < run_packs; ++pack)
          sums[pack].add(both[0][pack], scales[0], both[1][pack], scales[1]);
      }
      element totals[run_packs]{};
      if (!starts) pairs.data.load(entry, totals);
      LOCKSTEP_UNROLL
      for (unsigned pack = 0; pack < run_packs; ++pack) totals[pack] = totals[pack] + sums[pack].value();
      pairs.data.store(entry, totals);
      for (unsigned place = 0; starts && place < run_words; ++place) {
        pairs.weights.set(entry + place, word + place == shape ? extension<F>::one() : extension<F>{});
      }
    }
  }

 private:
  __device__ __forceinline__ planes<F> weights() { return {weight_words_, std::size_t{edges} * words}; }

  alignas(16) std::uint32_t data_[edges * words];
  std::uint32_t weight_words_[4 * edges * words];
};

/// Each block of threads sums one group, which has at least one edge.
template <class F>
__global__ void __launch_bounds__(256) sum_edges(const reduction_job<F> job) {
  __shared__ edge_tile<F> tile;
  const auto bound = [&](unsigned group) {
    return static_cast<unsigned>(std::uint64_t{job.edge_count} * group / gridDim.x);
  };
  const unsigned first = bound(blockIdx.x);
  const unsigned end = bound(blockIdx.x + 1);
  for (unsigned done = first; done < end; done += edge_tile<F>::edges) {
    tile.read(job, done, end);
    __syncthreads();
    tile.add_to(job.pair(job.segment_pairs + (blockIdx.x << least_low_bits)), done == first);
    __syncthreads();
  }
}

/// The second pass folds the data of whole blocks.
template <class F>
__device__ __forceinline__ void set_folded_edge(const reduction_job<F>& job, unsigned block, const extension<F>& data,
                                                const extension<F>& weight) {
  job.blocks.weights.set(block, weight);
  if (block == job.area >> job.low_bits) job.blocks.data.set(block, data);
}

template <class F>
LOCKSTEP_STAGE void fold_edge(const reduction_job<F>& job, unsigned number, unsigned member) {
  const edge block = job.edges[lockstep::detail::lesser(number, job.edge_count - 1)];
  extension<packed<F>> data{};
  extension<packed<F>> weight{};
  for (unsigned first = member * pack_width; first < job.block_words(); first += team_threads * pack_width) {
    const edge_pack<F> read = read_edge(job, block, first);
    const extension<packed<F>> factor = job.fold_weights.load(first);
    data = data + factor * read.data;
    weight = weight + read.weights * factor;
  }
  const extension<F> totals[2]{team_total<F>(data), team_total<F>(weight)};
  if (member == 0 && number < job.edge_count) set_folded_edge(job, block.block, totals[0], totals[1]);
}

/// Summed edges are read again to fold them.
template <class F>
__global__ void __launch_bounds__(256) fold_edges(const reduction_job<F> job) {
  for (const std::size_t item : grid_items(team_items(job.edge_count))) {
    fold_edge(job, static_cast<unsigned>(item / team_threads), static_cast<unsigned>(item % team_threads));
  }
}

}  // namespace lockstep::jagged::detail
