// The reduction's first pass over the data, which leaves short pairs of vectors with the same first rounds.
//
// A column that starts d entries into a block has, in each of its blocks, the last d rows of one group of 2^low_bits
// rows and then the first rows of the next. Within either stretch the weights are one factor for the block times a
// shape that all the blocks share. So a segment becomes two pairs: a shape, and the blocks summed with those factors.
#pragma once

#include <lockstep/field/product_sum.hpp>

#include "reduction_job.hpp"

namespace lockstep::jagged::detail {

/// One thread's part of a segment.
template <class F>
class strip_sums {
  using element = extension<packed<F>>;
  static constexpr unsigned run_packs = lockstep::detail::run_packs;
  static constexpr unsigned run_words = lockstep::detail::run_words;
  static constexpr unsigned most_runs = lockstep::detail::strip_words / run_words;
  static constexpr unsigned blocks_at_once = 4;

 public:
  __device__ __forceinline__ strip_sums(const reduction_job<F>& job, unsigned strip)
      : job_(job),
        first_word_(strip * lockstep::detail::strip_words),
        runs_(most_runs == 1 ? 1 : lockstep::detail::lesser(most_runs, job.block_words() / run_words)) {}

  LOCKSTEP_STAGE void gather(const segment& part) {
    for (unsigned run = 0; run < runs_; ++run) {
      for (auto& both : sums_[run]) both[0] = both[1] = {};
    }
    // Entry 0 is the factor of the first block's earlier stretch.
    const planes<F> high =
        job_.high.entries + (job_.high.lead - 1 + part.first_block - (part.column_start >> job_.low_bits));
    for (unsigned done = 0; done < part.blocks; done += blocks_at_once) {
      const std::uint32_t* blocks[blocks_at_once];
      extension<F> scales[blocks_at_once + 1];
      scales[0] = high.get(done);
      LOCKSTEP_UNROLL
      for (unsigned i = 0; i < blocks_at_once; ++i) {
        const std::uint32_t* const zeros = job_.low.entries.words;
        blocks[i] = (done + i < part.blocks ? job_.block(part.first_block + done + i) : zeros) + first_word_;
        scales[i + 1] = high.get(done + i + 1);
      }
      for (unsigned run = 0; run < runs_; ++run) add_run(run, blocks, scales);
    }
  }

  /// Writes the pair of the later stretch, and then that of the earlier.
  LOCKSTEP_STAGE void write(const segment& part, factors<F> out) const {
    const element column_weight = broadcast(job_.columns.entries.get(part.column));
    const unsigned offset = part.column_start % job_.block_words();
    LOCKSTEP_UNROLL
    for (unsigned stretch = 0; stretch < 2; ++stretch) {
      for (unsigned run = 0; run < runs_; ++run) {
        const unsigned word = stretch * job_.block_words() + first_word_ + run * run_words;
        element data[run_packs];
        element shape[run_packs];
        LOCKSTEP_UNROLL
        for (unsigned pack = 0; pack < run_packs; ++pack) {
          data[pack] = sums_[run][pack][stretch].value();
          shape[pack] = job_.low.entries.load(job_.low.lead + word + pack * pack_width - offset) * column_weight;
        }
        out.data.store(word, data);
        out.weights.store(word, shape);
      }
    }
  }

 private:
  __device__ __forceinline__ void add_run(unsigned run, const std::uint32_t* (&blocks)[blocks_at_once],
                                          const extension<F> (&scales)[blocks_at_once + 1]) {
    pack_word words[blocks_at_once][run_packs];
    LOCKSTEP_UNROLL
    for (unsigned i = 0; i < blocks_at_once; ++i) {
      lockstep::detail::prefetch(blocks[i] + run * run_words, 2 * blocks_at_once * job_.block_words());
      lockstep::detail::load_packs(blocks[i] + run * run_words, words[i]);
    }
    LOCKSTEP_UNROLL
    for (unsigned pack = 0; pack < run_packs; ++pack) {
      LOCKSTEP_UNROLL
      for (unsigned stretch = 0; stretch < 2; ++stretch) {
        lockstep::detail::product_sum<F> sum = sums_[run][pack][stretch];
        LOCKSTEP_UNROLL
        for (unsigned i = 0; i < blocks_at_once; i += 2) {
          sum.add(words[i][pack], scales[i + 1 - stretch], words[i + 1][pack], scales[i + 2 - stretch]);
        }
        sums_[run][pack][stretch] = sum;
      }
    }
  }

  const reduction_job<F>& job_;
  unsigned first_word_;
  unsigned runs_;
  lockstep::detail::product_sum<F> sums_[most_runs][run_packs][2];
};

template <class F>
__global__ void __launch_bounds__(256, 2) gather_segments(const reduction_job<F> job) {
  const unsigned strips = strips_of(job.low_bits);
  for (const std::size_t item : grid_items(std::size_t{job.shares} * strips)) {
    const unsigned share = static_cast<unsigned>(item) / strips;
    strip_sums<F> sums(job, static_cast<unsigned>(item) % strips);
    for (unsigned number = job.share_starts[share]; number != job.share_starts[share + 1]; ++number) {
      const segment part = job.segments[number];
      sums.gather(part);
      sums.write(part, job.pairs + (std::size_t{number} << (job.low_bits + 1)));
    }
  }
}

/// An edge's pair is the block itself and its weights.
template <class F>
__global__ void gather_edges(const reduction_job<F> job) {
  const factors<F> out = job.pairs + (std::size_t{job.segment_count} << (job.low_bits + 1));
  for (const std::size_t item : grid_items(std::size_t{job.edge_count} << job.low_bits)) {
    const edge block = job.edges[item >> job.low_bits];
    const unsigned low_mask = job.block_words() - 1;
    const unsigned position = block.block << job.low_bits | (static_cast<unsigned>(item) & low_mask);
    extension<F> value{};
    extension<F> weight{};
    if (position < job.area) {
      unsigned column = block.first_column;
      for (unsigned last = block.last_column; column != last;) {
        const unsigned middle = (column + last + 1) / 2;
        if (job.starts[middle] <= position) {
          column = middle;
        } else {
          last = middle - 1;
        }
      }
      const unsigned row = position - job.starts[column];
      value.c[0] = F::from_montgomery(job.dense[position]);
      weight = job.columns.entries.get(column) * job.high.from_zero().get(row >> job.low_bits) *
               job.low.from_zero().get(row & low_mask);
    }
    out.data.set(item, value);
    out.weights.set(item, weight);
  }
}

}  // namespace lockstep::jagged::detail
