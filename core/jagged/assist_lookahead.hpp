// The assist where each pack of columns has a thread to itself, so that latency decides.
//
// A block's first warp runs only the challenger. Meanwhile the others work on the next round, whose coefficients are
// quadratics in the challenge that is being drawn. That takes half as many products again, but no time. Only the first
// round of each prefix sum, which follows a sweep, is not known ahead.
#pragma once

#include "../sumcheck/rounds.hpp"
#include "assist_columns.hpp"

namespace lockstep::jagged::detail {

inline constexpr unsigned challenger_threads = 32;

/// Whether `lookahead_kernel` suits the job in that shape. More than four warps would slow the challenger's down.
template <class F>
bool can_look_ahead(const assist_job<F>& job, unsigned blocks, unsigned threads) {
  return job.bits >= 3 && threads >= 2 * challenger_threads && threads <= 4 * challenger_threads &&
         std::size_t{blocks} * (threads - challenger_threads) >= packs_for(job.columns);
}

/// A block's shared memory.
template <class F>
struct lookahead_block {
  using element = extension<packed<F>>;

  layer_weights<F> layers[max_bits];
  extension<F> challenges[2 * max_bits];
  shared_prefix<F, 2> prefix;
  round_exchange<F> exchange;
  /// By the round's parity: the quadratics for its coefficients of 1 and of T^2. The third follows from its claim.
  lockstep::detail::grid_sum<F, 6, max_block_threads> quadratic_sums[2];
  F quadratics[3 * 12];  ///< Those two, and the polynomial of the round before, whose value is that claim.
  extension<F> values[3];

  [[nodiscard]] __device__ static bool follows_sweep(const assist_job<F>& job, unsigned round) {
    return round == 0 || round == job.bits;
  }

  LOCKSTEP_STAGE void add_no_terms() {
    exchange.sum.add({});
    for (auto& sum : quadratic_sums) sum.add({});
  }

  LOCKSTEP_STAGE void sweep_and_add_terms(const assist_job<F>& job, unsigned round) {
    element terms[3]{};
    if (own_pack() < packs_for(job.columns)) {
      const column_pack<F> columns(job, own_pack());
      element slope;
      if (round == 0) {
        columns.sweep_for_next(layers);
        slope = columns.slope_in_next(layers, 0, {});
      } else {
        columns.sweep_for_current(layers, challenges);
        slope = columns.slope_in_current(0, prefix.slope(0, {}));
      }
      columns.add_term(round, columns.bind(round, broadcast(before(round))), slope, terms);
    }
    exchange.sum.add(terms);
  }

  /// While `round`'s challenge is drawn.
  LOCKSTEP_STAGE void look_ahead(const assist_job<F>& job, unsigned round) {
    const bool has_next = round + 1 != job.bits && round + 1 != 2 * job.bits;
    element terms[6]{};
    if (own_pack() < packs_for(job.columns)) {
      const column_pack<F> columns(job, own_pack());
      if (!follows_sweep(job, round)) columns.catch_up(layers, round, broadcast(before(round)));
      if (has_next) columns.add_next_term(round, next_slopes(job, columns, round), terms);
    }
    if (has_next) quadratic_sums[(round + 1) % 2].add(terms);
    if (job.binds_current(round + 2)) {
      const unsigned layer = round + 2 - job.bits;
      prefix.prepare(layer, layers[layer], challenges[layer], before(round));
    }
  }

  /// Called by the lanes' threads.
  LOCKSTEP_STAGE void draw(const assist_job<F>& job, const round_job<F>& rounds, unsigned round,
                           lane_challenger<F>& transcript) {
    if (follows_sweep(job, round)) {
      exchange.sum.finish(rounds.sum_cells, round, exchange.coefficients());
    } else {
      evaluate_quadratics(rounds, round);
    }
    exchange.answer(rounds, round, transcript);
    if (threadIdx.x == 0) challenges[round] = exchange.challenge;
  }

 private:
  [[nodiscard]] __device__ static std::size_t own_pack() {
    return std::size_t{blockIdx.x} * (blockDim.x - challenger_threads) + threadIdx.x - challenger_threads;
  }

  [[nodiscard]] __device__ __forceinline__ extension<F> before(unsigned round) const {
    return round == 0 ? extension<F>{} : challenges[round - 1];
  }

  [[nodiscard]] __device__ __forceinline__ typename column_pack<F>::line next_slopes(const assist_job<F>& job,
                                                                                     const column_pack<F>& columns,
                                                                                     unsigned round) const {
    if (job.binds_next(round + 1)) return columns.slopes_in_next(layers, round + 1);
    if (!job.binds_current(round + 1)) return {};
    const unsigned layer = round + 1 - job.bits;
    const element at_zero = columns.slope_in_current(layer, prefix.slope(layer, before(round), 0));
    return {at_zero, columns.slope_in_current(layer, prefix.slope(layer, before(round), 1)) - at_zero};
  }

  __device__ __forceinline__ void evaluate_quadratics(const round_job<F>& rounds, unsigned round) {
    using lockstep::detail::for_own_lanes;
    F* const coefficients = exchange.coefficients();
    for_own_lanes(12, [&](unsigned k) { quadratics[24 + k] = coefficients[k]; });
    quadratic_sums[round % 2].finish(rounds.sum_cells, round, quadratics);
    lockstep::detail::sync_lanes();
    for_own_lanes(3, [&](unsigned which) {
      const auto of_power = [&](unsigned power) {
        const F* const parts = quadratics + 12 * which + 4 * power;
        return extension<F>{{parts[0], parts[1], parts[2], parts[3]}};
      };
      values[which] = of_power(0) + (of_power(1) + of_power(2) * exchange.challenge) * exchange.challenge;
    });
    lockstep::detail::sync_lanes();
    for_own_lanes(12, [&](unsigned k) {
      const F constant = values[0].c[k % 4];
      const F leading = values[1].c[k % 4];
      const F linear = values[2].c[k % 4] - (constant + constant) - leading;
      coefficients[k] = k < 4 ? constant : k < 8 ? linear : leading;
    });
  }
};

/// All rounds, with Lockstep's challenger.
template <class F>
__global__ void __launch_bounds__(max_block_threads, 1)
    lookahead_kernel(const assist_job<F> job, const round_job<F> rounds) {
  __shared__ lookahead_block<F> block;
  lane_challenger<F> transcript = block.exchange.open(rounds);
  job.copy_layers(block.layers);
  const bool has_columns = threadIdx.x >= challenger_threads;
  if (!has_columns) block.add_no_terms();
  __syncthreads();
  for (unsigned round = 0; round < rounds.end; ++round) {
    if (block.follows_sweep(job, round)) {
      if (has_columns) block.sweep_and_add_terms(job, round);
      __syncthreads();
    }
    if (has_columns) block.look_ahead(job, round);
    if (threadIdx.x < lockstep::detail::lane_threads) block.draw(job, rounds, round, transcript);
    __syncthreads();
  }
  block.exchange.close(rounds, transcript);
}

}  // namespace lockstep::jagged::detail
