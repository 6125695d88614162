// The part of a sumcheck's round that is the same for all provers: from each thread's terms to the challenge.
//
// The grid sums the terms, and every block then runs the challenger for itself, which is quicker than being told the
// challenge. That leaves one exchange between blocks in a round.
#pragma once

#include <lockstep/field/grid_sum.hpp>
#include <lockstep/field/lane_challenger.hpp>
#include <lockstep/jagged/sumcheck.hpp>

namespace lockstep::jagged::detail {

inline constexpr unsigned max_block_threads = 256;

template <class F, unsigned MaxRounds>
struct round_log {
  F coefficients[MaxRounds][12];
  extension<F> challenges[MaxRounds];

  [[nodiscard]] sumcheck_proof<F> proof(unsigned rounds) const {
    sumcheck_proof<F> read;
    read.round_polynomials.resize(rounds);
    read.point.resize(rounds);
    for (unsigned round = 0; round < rounds; ++round) {
      for (unsigned k = 0; k < 12; ++k) read.round_polynomials[round][k / 4].c[k % 4] = coefficients[round][k];
      read.point[rounds - 1 - round] = challenges[round];
    }
    read.claimed_sum = read.round_polynomials[0][0] + value_at(read.round_polynomials[0], extension<F>::one());
    read.final_value = value_at(read.round_polynomials.back(), read.point[0]);
    return read;
  }
};

/// Lives in shared memory.
template <class F>
struct round_exchange {
  lockstep::detail::grid_sum<F, 3, max_block_threads> sum;  ///< Of the polynomial's three coefficients.
  F message[16];                                            ///< The claimed sum, and those coefficients.
  F sponge[16];

  /// Called by the lanes' threads, after `sum.add` and a block barrier. `cells` and `step` are as for `grid_sum`.
  /// With `observes_claim`, the polynomial's sum over 0 and 1 is observed before it.
  __device__ __forceinline__ extension<F> draw(unsigned long long* cells, unsigned step, bool observes_claim,
                                               lockstep::detail::lane_challenger<F>& transcript) {
    F* const coefficients = message + 4;
    sum.finish(cells, step, coefficients);
    if (observes_claim) {
      lockstep::detail::sync_lanes();
      lockstep::detail::for_own_lanes(4, [&](unsigned k) {
        message[k] = coefficients[k] + coefficients[k] + coefficients[4 + k] + coefficients[8 + k];
      });
    }
    transcript.observe(observes_claim ? message : coefficients, observes_claim ? 16 : 12);
    return transcript.sample_extension();
  }

  /// Called by the same threads after `draw`.
  template <class Log>
  __device__ __forceinline__ void record(Log& log, unsigned round, const extension<F>& challenge) const {
    if (blockIdx.x != 0) return;
    lockstep::detail::for_own_lanes(12, [&](unsigned k) { log.coefficients[round][k] = message[4 + k]; });
    if (threadIdx.x == 0) log.challenges[round] = challenge;
  }
};

}  // namespace lockstep::jagged::detail
