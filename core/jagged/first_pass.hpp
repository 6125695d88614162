// The reduction's first pass over the data, which leaves short pairs of vectors with the same first rounds.
//
// A column that starts d entries into a block has, in each of its blocks, the last d rows of one group of 2^low_bits
// rows and then the first rows of the next. Within either stretch the weights are one factor for the block times a
// shape that all the blocks share. So a segment becomes two pairs: a shape, and the blocks summed with those factors.
// Columns with the same d have the same shapes, so their sums are added.
//
// A block's earlier factor is the later one of the block before, and within a period of blocks the factors differ only
// by their phases. So the blocks of each phase are summed once, and only a period's first block is summed twice.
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
  static constexpr unsigned period = 1U << period_bits;
  static constexpr unsigned periods_at_once = 2;  ///< As many as a `product_sum` takes.
  static constexpr unsigned blocks_at_once = period * periods_at_once;

 public:
  __device__ __forceinline__ strip_sums(const reduction_job<F>& job, unsigned strip)
      : job_(job),
        first_word_(strip * lockstep::detail::strip_words),
        runs_(most_runs == 1 ? 1 : lockstep::detail::lesser(most_runs, job.block_words() / run_words)) {}

  LOCKSTEP_STAGE void gather(const segment& part) {
    for (unsigned run = 0; run < runs_; ++run) {
      for (auto& of_phase : sums_[run]) {
        for (auto& sum : of_phase) sum = {};
      }
    }
    const unsigned first = part.first_block - (part.column_start >> job_.low_bits);
    const unsigned skipped = first % period;
    // Entry 0 is the factor of the period before the first.
    const planes<F> periods = job_.periods.entries + (job_.periods.lead - 1 + first / period);
    for (unsigned done = 0; done < skipped + part.blocks; done += blocks_at_once) {
      const std::uint32_t* blocks[blocks_at_once];
      extension<F> scales[periods_at_once + 1];
      LOCKSTEP_UNROLL
      for (unsigned i = 0; i < blocks_at_once; ++i) {
        const unsigned block = done + i - skipped;
        const std::uint32_t* const zeros = job_.low.entries.words;
        blocks[i] = (block < part.blocks ? job_.block(part.first_block + block) : zeros) + first_word_;
      }
      LOCKSTEP_UNROLL
      for (unsigned i = 0; i <= periods_at_once; ++i) scales[i] = periods.get(done / period + i);
      for (unsigned run = 0; run < runs_; ++run) add_run(run, blocks, scales);
    }
  }

  /// Adds to the pair of the later stretch, and to that of the earlier. The first segment to do so `starts` them.
  LOCKSTEP_STAGE void add_to_pairs(const segment& part, bool starts) const {
    const extension<F> column_weight = job_.column_weight(part.column);
    extension<F> weights[period];
    LOCKSTEP_UNROLL
    for (unsigned phase = 0; phase < period; ++phase) weights[phase] = job_.phases[phase] * column_weight;
    const factors<F> out = job_.pair(part.pair);
    for (unsigned run = 0; run < runs_; ++run) {
      LOCKSTEP_UNROLL
      for (unsigned stretch = 0; stretch < 2; ++stretch) {
        const unsigned word = stretch * job_.block_words() + first_word_ + run * run_words;
        element data[run_packs]{};
        if (!starts) out.data.load(word, data);
        LOCKSTEP_UNROLL
        for (unsigned phase = 0; phase < period; ++phase) {
          LOCKSTEP_UNROLL
          for (unsigned pack = 0; pack < run_packs; ++pack) {
            data[pack] = data[pack] + sums_[run][phase + stretch][pack].value() * broadcast(weights[phase]);
          }
        }
        out.data.store(word, data);
      }
    }
  }

  LOCKSTEP_STAGE void write_shapes(const segment& part) const {
    const unsigned offset = part.column_start % job_.block_words();
    for (unsigned piece = 0; piece < 2 * runs_; ++piece) {
      const unsigned word = piece % 2 * job_.block_words() + first_word_ + piece / 2 * run_words;
      element shape[run_packs];
      LOCKSTEP_UNROLL
      for (unsigned pack = 0; pack < run_packs; ++pack) {
        shape[pack] = job_.low.entries.load(job_.low.lead + word + pack * pack_width - offset);
      }
      job_.pair(part.pair).weights.store(word, shape);
    }
  }

 private:
  __device__ __forceinline__ void add_run(unsigned run, const std::uint32_t* (&blocks)[blocks_at_once],
                                          const extension<F> (&scales)[periods_at_once + 1]) {
    pack_word words[blocks_at_once][run_packs];
    LOCKSTEP_UNROLL
    for (unsigned i = 0; i < blocks_at_once; ++i) {
      lockstep::detail::prefetch(blocks[i] + run * run_words, 2 * blocks_at_once * job_.block_words());
      lockstep::detail::load_packs(blocks[i] + run * run_words, words[i]);
    }
    LOCKSTEP_UNROLL
    for (unsigned pack = 0; pack < run_packs; ++pack) {
      LOCKSTEP_UNROLL
      for (unsigned phase = 0; phase <= period; ++phase) {
        const extension<F>* const scale = scales + 1 - phase / period;
        const unsigned block = phase % period;
        sums_[run][phase][pack].add(words[block][pack], scale[0], words[period + block][pack], scale[1]);
      }
    }
  }

  const reduction_job<F>& job_;
  unsigned first_word_;
  unsigned runs_;
  /// By phase. The last is phase 0 again, with the factor of the period before.
  lockstep::detail::product_sum<F> sums_[most_runs][period + 1][run_packs];
};

template <class F>
__global__ void __launch_bounds__(256, 1) gather_segments(const reduction_job<F> job) {
  const unsigned strips = strips_of(job.low_bits);
  for (const std::size_t item : grid_items(std::size_t{job.shares} * strips)) {
    const unsigned share = static_cast<unsigned>(item) / strips;
    strip_sums<F> sums(job, static_cast<unsigned>(item) % strips);
    for (unsigned number = job.share_starts[share]; number != job.share_starts[share + 1]; ++number) {
      const segment part = job.segments[number];
      const bool starts = number == 0 || job.segments[number - 1].pair != part.pair;
      if (starts) sums.write_shapes(part);
      sums.gather(part);
      sums.add_to_pairs(part, starts);
    }
  }
}

}  // namespace lockstep::jagged::detail
