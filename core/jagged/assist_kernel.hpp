// The whole assist as one stage.
#pragma once

#include <lockstep/kernel/grid.hpp>

#include "../sumcheck/rounds.hpp"
#include "assist_columns.hpp"

namespace lockstep::jagged::detail {

/// A block's shared memory.
template <class F>
struct assist_block {
  using element = extension<packed<F>>;

  layer_weights<F> layers[max_bits];
  extension<F> challenges[2 * max_bits];
  shared_prefix<F, 1> prefix;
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
    const extension<F> last = exchange.challenge;
    const element last_challenge = broadcast(last);
    const bool binds_next = job.binds_next(round);
    const bool binds_current = job.binds_current(round);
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

  /// Needs no challenge of the round before, except with one-bit prefix sums.
  __device__ __forceinline__ void prepare_prefix(const assist_job<F>& job, unsigned round) {
    if (!job.binds_current(round)) return;
    const unsigned layer = round - job.bits;
    prefix.prepare(layer, layers[layer], challenges[layer], challenges[layer == 0 ? 0 : round - 2]);
  }

  /// Takes up what earlier launches left.
  LOCKSTEP_STAGE void resume(const assist_job<F>& job, const round_job<F>& rounds) {
    for (unsigned round = threadIdx.x; round < rounds.first; round += blockDim.x) {
      challenges[round] = round + 1 == rounds.first ? rounds.last_challenge : rounds.challenges[round];
    }
    if (threadIdx.x == 0 && rounds.first > job.bits) prefix = job.prefixes[rounds.first % 2];
  }
};

template <class F>
__global__ void __launch_bounds__(max_block_threads, 1)
    assist_kernel(const assist_job<F> job, const round_job<F> rounds) {
  __shared__ assist_block<F> block;
  if (rounds.first == rounds.end) return;
  lane_challenger<F> transcript = block.exchange.open(rounds);
  job.copy_layers(block.layers);
  block.resume(job, rounds);
  __syncthreads();
  if (rounds.first == 0) block.sweep_for_next(job);

  // Each turn ends the round before, whose challenge the lanes draw while other threads prepare this one.
  for (unsigned round = rounds.first;; ++round) {
    if (round != rounds.first) {
      block.exchange.draw(rounds, round - 1, transcript);
      if (threadIdx.x == 0) block.challenges[round - 1] = block.exchange.challenge;
    }
    if (round == rounds.end) break;
    if (job.bits == 1) __syncthreads();
    block.prepare_prefix(job, round);
    __syncthreads();
    if (round == job.bits) block.sweep_for_current(job);
    block.add_terms(job, round);
    __syncthreads();
  }
  block.exchange.close(rounds, transcript);
  if (blockIdx.x == 0 && threadIdx.x == 0 && rounds.host_draws && rounds.end > job.bits) {
    job.prefixes[rounds.end % 2] = block.prefix;
  }
}

}  // namespace lockstep::jagged::detail
