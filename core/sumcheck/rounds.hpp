// The part of a sumcheck's round that is the same for all provers: from each thread's terms to the challenge.
//
// The grid sums the terms, and every block then runs the challenger for itself, which is quicker than being told the
// challenge. That leaves one exchange between blocks in a round.
#pragma once

#include <lockstep/field/grid_sum.hpp>
#include <lockstep/field/lane_challenger.hpp>

namespace lockstep::sumcheck::detail {

using lockstep::detail::lane_challenger;

inline constexpr unsigned max_block_threads = 256;

template <class F>
struct round_record {
  F coefficients[12];
  extension<F> challenge;
};

/// A stage is the rounds that one cooperative launch can run. With the caller's challenger it takes a launch for each
/// round instead, and a last one, of no rounds, that only learns the last challenge.
template <class F>
struct round_job {
  unsigned stage_first;
  unsigned first;  ///< This launch's rounds are those from `first` up to `end`.
  unsigned end;
  bool host_draws;
  bool observes_claim;          ///< Before round 0, the challenger observes the sum.
  extension<F> last_challenge;  ///< If the launch `resumes`, that of the round before `first`.
  const challenger_state<F>* before;
  challenger_state<F>* after;
  round_record<F>* records;  ///< By round, in the host's memory.
  extension<F>* challenges;  ///< By round, for later launches.
  unsigned long long* sum_cells;

  [[nodiscard]] LOCKSTEP_INLINE bool resumes() const { return first != stage_first; }
  /// Whether the launch comes to know the stage's last challenge.
  [[nodiscard]] LOCKSTEP_INLINE bool ends_stage() const { return !host_draws || first == end; }
};

/// Lives in shared memory.
template <class F>
struct round_exchange {
  lockstep::detail::grid_sum<F, 3, max_block_threads> sum;  ///< Of the polynomial's three coefficients.
  F message[16];                                            ///< The claimed sum, and those coefficients.
  F sponge[16];
  extension<F> challenge;  ///< The latest.

  /// Called by every thread. A block barrier must follow.
  __device__ __forceinline__ lane_challenger<F> open(const round_job<F>& job) {
    if (threadIdx.x == 0) {
      challenge = job.last_challenge;
      if (blockIdx.x == 0 && job.resumes()) job.challenges[job.first - 1] = job.last_challenge;
    }
    return {sponge, *job.before};
  }

  /// Called by every thread, after `sum.add` and a block barrier. After the next one, `challenge` is the round's.
  __device__ __forceinline__ void draw(const round_job<F>& job, unsigned round, lane_challenger<F>& transcript) {
    if (threadIdx.x < lockstep::detail::lane_threads) draw_in_lanes(job, round, transcript);
  }

  __device__ __forceinline__ static void close(const round_job<F>& job, const lane_challenger<F>& transcript) {
    if (threadIdx.x < lockstep::detail::lane_threads && blockIdx.x == 0 && !job.host_draws) transcript.save(*job.after);
  }

  [[nodiscard]] __device__ F* coefficients() { return message + 4; }

  /// The second half of `draw`, for the lanes' threads, when each has written its own of the `coefficients`.
  __device__ __forceinline__ void answer(const round_job<F>& job, unsigned round, lane_challenger<F>& transcript) {
    F* const coefficients = this->coefficients();
    if (blockIdx.x == 0) {
      lockstep::detail::for_own_lanes(12, [&](unsigned k) { job.records[round].coefficients[k] = coefficients[k]; });
    }
    if (job.host_draws) return;
    const bool observes_claim = job.observes_claim && round == 0;
    if (observes_claim) {
      lockstep::detail::sync_lanes();
      lockstep::detail::for_own_lanes(4, [&](unsigned k) {
        message[k] = coefficients[k] + coefficients[k] + coefficients[4 + k] + coefficients[8 + k];
      });
    }
    transcript.observe(observes_claim ? message : coefficients, observes_claim ? 16 : 12);
    const extension<F> drawn = transcript.sample_extension();
    if (threadIdx.x != 0) return;
    challenge = drawn;
    if (blockIdx.x == 0) job.records[round].challenge = job.challenges[round] = drawn;
  }

 private:
  LOCKSTEP_STAGE void draw_in_lanes(const round_job<F>& job, unsigned round, lane_challenger<F>& transcript) {
    sum.finish(job.sum_cells, round - job.stage_first, coefficients());
    answer(job, round, transcript);
  }
};

}  // namespace lockstep::sumcheck::detail
