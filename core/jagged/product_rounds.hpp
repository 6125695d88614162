// Some rounds of the sumcheck of an inner product, as one stage.
//
// A round folds neighbouring entries. Each block keeps a stretch of the vectors that stays whole through all the
// stage's rounds, so blocks exchange nothing but their sums.
#pragma once

#include "../sumcheck/rounds.hpp"
#include "reduction_job.hpp"

namespace lockstep::jagged::detail {

template <class F>
struct product_job {
  /// The input, and room for half as much. Both are overwritten, and have room to be padded to a multiple of `grain`.
  factors<F> vectors;
  factors<F> spare;
  factors<F> out;  ///< Gets an entry for each 2^`rounds` of the input.
  unsigned entries;
  unsigned rounds;
  extension<F>* stacked;  ///< Unless it is null, gets the data as it is after `stacked_round` of the stage's rounds.
  unsigned stacked_round;

  /// Blocks' stretches are a multiple of this, so that half of one still is whole groups of four packs.
  [[nodiscard]] LOCKSTEP_INLINE unsigned grain() const { return rounds > 7 ? 1U << rounds : 128; }
  [[nodiscard]] LOCKSTEP_INLINE unsigned grains() const { return (entries + grain() - 1) / grain(); }
};

/// A block's stretch, as it shrinks. Zeros follow it up to a multiple of four packs.
template <class F>
class product_stretch {
  using element = extension<packed<F>>;

 public:
  /// After the terms of `done` rounds have been found.
  __device__ __forceinline__ product_stretch(const product_job<F>& job, unsigned done) {
    const auto bound = [&](unsigned block) {
      return static_cast<unsigned>(std::uint64_t{job.grains()} * block / gridDim.x) * job.grain();
    };
    first_ = bound(blockIdx.x);
    length_ = bound(blockIdx.x + 1) - first_;
    now_ = job.vectors + first_;
    next_ = job.spare + first_ / 2;
    for (unsigned round = 1; round < done; ++round) halve();
    if (done != 0 || blockIdx.x + 1 != gridDim.x) return;
    for (unsigned i = job.entries - first_ + threadIdx.x; i < length_; i += blockDim.x) {
      now_.data.set(i, {});
      now_.weights.set(i, {});
    }
  }

  /// This thread's part of the round's coefficients. Unless `last_challenge` is null, it first binds that.
  LOCKSTEP_STAGE void find_terms(const extension<F>* last_challenge, element (&terms)[3]) {
    const bool binds = last_challenge != nullptr;
    const element challenge = binds ? broadcast(*last_challenge) : element{};
    const unsigned length = binds ? length_ / 2 : length_;
    element at_zero{};
    element at_one{};
    element leading{};
    const unsigned end = (length + 4 * pack_width - 1) / (4 * pack_width) * (4 * pack_width);
    for (unsigned i = threadIdx.x * 2 * pack_width; i < end; i += blockDim.x * 2 * pack_width) {
      element data[2]{};
      element weights[2]{};
      if (!binds) {
        now_.data.load(i, data);
        now_.weights.load(i, weights);
      } else {
        if (i < length) {
          bind(now_.data + 2 * i, challenge, data);
          bind(now_.weights + 2 * i, challenge, weights);
        }
        next_.data.store(i, data);
        next_.weights.store(i, weights);
      }
      const line x = unzip(data);
      const line y = unzip(weights);
      at_zero = at_zero + x.even * y.even;
      at_one = at_one + x.odd * y.odd;
      leading = leading + (x.odd - x.even) * (y.odd - y.even);
    }
    terms[0] = at_zero;
    terms[1] = at_one - at_zero - leading;
    terms[2] = leading;
    if (binds) halve();
  }

  /// Copies the data out, once `bound` challenges are bound.
  LOCKSTEP_STAGE void copy_data(const product_job<F>& job, unsigned bound) const {
    const unsigned first = first_ >> bound;
    for (unsigned i = threadIdx.x; i < length_ && (first + i) << bound < job.entries; i += blockDim.x) {
      job.stacked[first + i] = now_.data.get(i);
    }
  }

  /// Binds the last challenge.
  LOCKSTEP_STAGE void finish(const product_job<F>& job, const extension<F>& challenge) const {
    const auto bound = [&](planes<F> from, unsigned i) {
      const extension<F> even = from.get(2 * i);
      return even + (from.get(2 * i + 1) - even) * challenge;
    };
    const unsigned first = first_ >> job.rounds;
    for (unsigned i = threadIdx.x; i < length_ / 2 && (first + i) << job.rounds < job.entries; i += blockDim.x) {
      job.out.data.set(first + i, bound(now_.data, i));
      job.out.weights.set(first + i, bound(now_.weights, i));
    }
  }

 private:
  struct line {
    element even;
    element odd;
  };

  __device__ __forceinline__ void halve() {
    length_ /= 2;
    const factors<F> used = now_;
    now_ = next_;
    next_ = used;
  }

  __device__ __forceinline__ static line unzip(const element* packs) {
    line result;
    LOCKSTEP_UNROLL
    for (unsigned k = 0; k < 4; ++k) {
      const pack_word words[2]{packs[0].c[k].montgomery(), packs[1].c[k].montgomery()};
      pack_word even;
      pack_word odd;
      lockstep::detail::unzip(words, even, odd);
      result.even.c[k] = packed<F>::from_montgomery(even);
      result.odd.c[k] = packed<F>::from_montgomery(odd);
    }
    return result;
  }

  __device__ __forceinline__ static void bind(planes<F> from, const element& challenge, element (&bound)[2]) {
    element packs[4];
    from.load(0, packs);
    LOCKSTEP_UNROLL
    for (unsigned half = 0; half < 2; ++half) {
      const line ends = unzip(packs + 2 * half);
      bound[half] = ends.even + (ends.odd - ends.even) * challenge;
    }
  }

  unsigned first_;
  unsigned length_;
  factors<F> now_;
  factors<F> next_;
};

template <class F>
__global__ void __launch_bounds__(max_block_threads, 1)
    product_rounds(const product_job<F> job, const round_job<F> rounds) {
  __shared__ round_exchange<F> exchange;
  lane_challenger<F> transcript = exchange.open(rounds);
  product_stretch<F> stretch(job, rounds.first - rounds.stage_first);
  __syncthreads();
  for (unsigned round = rounds.first; round < rounds.end; ++round) {
    const unsigned bound = round - rounds.stage_first;
    extension<packed<F>> terms[3];
    stretch.find_terms(bound == 0 ? nullptr : &exchange.challenge, terms);
    exchange.sum.add(terms);
    __syncthreads();
    if (job.stacked != nullptr && bound == job.stacked_round) stretch.copy_data(job, bound);
    exchange.draw(rounds, round, transcript);
    __syncthreads();
  }
  if (rounds.ends_stage()) stretch.finish(job, exchange.challenge);
  exchange.close(rounds, transcript);
}

}  // namespace lockstep::jagged::detail
