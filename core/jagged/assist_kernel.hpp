// The whole assist in one cooperative launch.
#pragma once

#include <lockstep/kernel/grid.hpp>
#include <lockstep/machine/state_machine.hpp>

#include "assist_columns.hpp"

namespace lockstep::jagged::detail {

/// The prefix that all columns share in the rounds of the current prefix sum, prepared a round ahead.
template <class F>
class shared_prefix {
 public:
  using values = state_values<extension<F>>;

  /// Finds the prefixes after `layer` while the challenge for the layer before is not yet known. `earlier` is the
  /// challenge before that one. The block's last threads do it, as the first are busy with the challenger.
  LOCKSTEP_STAGE void prepare(unsigned layer, const layer_weights<F>& weights, const extension<F>& b,
                              const extension<F>& earlier) {
    for (unsigned corner = blockDim.x - 1 - threadIdx.x; corner < 4; corner += blockDim.x) {
      const unsigned last_bit = corner / 2;
      const unsigned bit = corner % 2;
      values before{{extension<F>::one(), {}}, {}};
      if (layer > 0) {
        const auto& known = corners_[(layer - 1) % 2];
        before = zip(known[0][last_bit], known[1][last_bit],
                     [&](const auto& zero, const auto& one) { return zero + (one - zero) * earlier; });
      }
      corners_[layer % 2][last_bit][bit] = step_forward<extension<F>>({weights, 0 - bit}, before).at(b);
    }
  }

  /// How the prefix after `layer` changes as that layer's bit goes from 0 to 1.
  [[nodiscard]] __device__ __forceinline__ values slope(unsigned layer, const extension<F>& last_challenge) const {
    const auto rise = [](const auto& zero, const auto& one) { return one - zero; };
    const auto& known = corners_[layer % 2];
    return zip(zip(known[0][0], known[0][1], rise), zip(known[1][0], known[1][1], rise),
               [&](const auto& zero, const auto& one) { return zero + (one - zero) * last_challenge; });
  }

 private:
  template <class Combine>
  __device__ __forceinline__ static values zip(const values& a, const values& b, Combine combine) {
    return {{combine(a.not_less[0], b.not_less[0]), combine(a.not_less[1], b.not_less[1])},
            {combine(a.less[0], b.less[0]), combine(a.less[1], b.less[1])}};
  }

  values corners_[2][2][2];  ///< By the layer's parity, the bit of the layer before, and the layer's own bit.
};

/// A block's shared memory.
template <class F>
struct assist_block {
  using element = extension<packed<F>>;

  layer_weights<F> layers[max_bits];
  extension<F> challenges[2 * max_bits];
  shared_prefix<F> prefix;
  round_exchange<F> exchange;

  LOCKSTEP_STAGE void sweep_for_next(const assist_job<F>& job) {
    for (const std::size_t pack : grid_items(packs_for(job.columns))) column_pack<F>(job, pack).sweep_for_next(layers);
  }

  LOCKSTEP_STAGE void sweep_for_current(const assist_job<F>& job) {
    for (const std::size_t pack : grid_items(packs_for(job.columns))) {
      column_pack<F>(job, pack).sweep_for_current(layers, challenges);
    }
  }

  LOCKSTEP_STAGE void add_terms(const assist_job<F>& job, unsigned round) {
    const extension<F> last = round == 0 ? extension<F>{} : challenges[round - 1];
    const element last_challenge = broadcast(last);
    // The machine ignores the bits of a prefix sum that lie past its last layer, so H has no slope in their rounds.
    const bool binds_next = machine::range{0, job.layers}.contains(round);
    const bool binds_current = machine::range{job.bits, job.bits + job.layers}.contains(round);
    state_values<extension<F>> prefix_slope{};
    if (binds_current) prefix_slope = prefix.slope(round - job.bits, last);

    element terms[3]{};
    for (const std::size_t pack : grid_items(packs_for(job.columns))) {
      const column_pack<F> columns(job, pack);
      const auto bound = columns.bind(round, last_challenge);
      element slope{};
      if (binds_next) slope = columns.slope_in_next(layers, round, last_challenge);
      if (binds_current) slope = columns.slope_in_current(round - job.bits, prefix_slope);
      columns.add_term(round, bound, slope, terms);
    }
    exchange.sum.add(terms);
  }

  /// Called by the lanes' threads.
  LOCKSTEP_STAGE void draw_challenge(const assist_job<F>& job, unsigned round,
                                     lockstep::detail::lane_challenger<F>& transcript) {
    const extension<F> challenge = exchange.draw(job.sum_cells, round, round == 0, transcript);
    if (threadIdx.x == 0) challenges[round] = challenge;
    exchange.record(job.output->log, round, challenge);
  }
};

template <class F>
__global__ void __launch_bounds__(max_block_threads, 1) assist_kernel(const assist_job<F> job) {
  __shared__ assist_block<F> block;
  const bool in_lanes = threadIdx.x < lockstep::detail::lane_threads;
  lockstep::detail::lane_challenger<F> transcript(block.exchange.sponge, job.input->transcript);
  for (unsigned layer = threadIdx.x; layer < job.layers; layer += blockDim.x) {
    block.layers[layer] = job.input->layers[layer];
  }
  __syncthreads();
  block.sweep_for_next(job);

  for (unsigned round = 0; round < 2 * job.bits; ++round) {
    if (round == job.bits) block.sweep_for_current(job);
    block.add_terms(job, round);
    __syncthreads();
    if (in_lanes) block.draw_challenge(job, round, transcript);
    // With one-bit prefix sums, b is this round's own challenge. Otherwise it has long been known.
    if (job.bits == 1) __syncthreads();
    if (machine::range{job.bits, job.bits + job.layers}.contains(round + 1)) {
      const unsigned layer = round + 1 - job.bits;
      block.prefix.prepare(layer, block.layers[layer], block.challenges[layer],
                           block.challenges[layer == 0 ? 0 : round - 1]);
    }
    __syncthreads();
  }
  if (in_lanes && blockIdx.x == 0) transcript.save(job.output->transcript);
}

}  // namespace lockstep::jagged::detail
