// The host's side of a sumcheck's rounds: it queues the stages, or steps through them with the caller's challenger.
#pragma once

#include <algorithm>

#include <lockstep/sumcheck/challenger_ref.hpp>
#include <lockstep/sumcheck/proof.hpp>

#include "rounds.hpp"
#include "staging.hpp"

namespace lockstep::sumcheck::detail {

struct round_stage {
  unsigned first;
  unsigned end;
  launch_config config;
  staging::array<unsigned long long> cells;
};

/// Used in this order: `stage`; `staging::reserve`; `start`; `run` for each stage in turn; `finish`.
template <class F>
class round_driver {
 public:
  round_driver(staging& memory, unsigned rounds, bool observes_claim)
      : memory_(memory),
        observes_claim_(observes_claim),
        states_(memory.mirror<challenger_state<F>>(2)),
        challenges_(memory.mirror<extension<F>>(std::max(rounds, 32U))),
        records_(memory.result<round_record<F>>(rounds)),
        last_state_(memory.result<challenger_state<F>>()) {}

  round_stage stage(unsigned first, unsigned end, launch_config config) {
    config.cooperative = config.grid.x > 1;
    return {first, end, config,
            memory_.mirror<unsigned long long>(lockstep::detail::grid_total_cells(config.grid.x, end - first))};
  }

  /// Uploads the mirrored arrays.
  void start(challenger_ref<F> transcript) {
    if (transcript.duplex() != nullptr) *memory_.host(states_) = transcript.duplex()->state();
    memory_.upload();
  }

  /// In the backend's memory, by round. There are at least 32, which are zero until they are drawn.
  [[nodiscard]] extension<F>* challenges() const { return memory_.device(challenges_); }

  /// `Kernel` takes `job` and a `round_job`.
  template <auto Kernel>
  void run(const round_stage& stage, const auto& job, challenger_ref<F> transcript) {
    challenger_state<F>* const states = memory_.device(states_);
    round_job<F> rounds{stage.first,
                        stage.first,
                        stage.end,
                        transcript.duplex() == nullptr,
                        observes_claim_,
                        {},
                        states + stages_run_ % 2,
                        stage.end == records_.count ? memory_.host(last_state_) : states + (stages_run_ + 1) % 2,
                        memory_.host(records_),
                        challenges(),
                        memory_.device(stage.cells)};
    ++stages_run_;
    for (; rounds.host_draws && rounds.first != stage.end; ++rounds.first) {
      rounds.end = rounds.first + 1;
      launch<Kernel>(stage.config, job, rounds);
      memory_.wait();
      rounds.last_challenge = rounds.records[rounds.first].challenge =
          challenge_for(polynomial(rounds.first), observes_claim_ && rounds.first == 0, transcript);
    }
    launch<Kernel>(stage.config, job, rounds);
  }

  /// Waits for the stream.
  [[nodiscard]] sumcheck_proof<F> finish(challenger_ref<F> transcript) const {
    sumcheck_proof<F> proof{{}, decltype(proof.round_polynomials)(records_.count), point<F>(records_.count), {}};
    memory_.wait();
    for (unsigned round = 0; round < records_.count; ++round) {
      proof.round_polynomials[round] = polynomial(round);
      proof.point.rbegin()[round] = memory_.host(records_)[round].challenge;
    }
    proof.claimed_sum = sum_over_bit(proof.round_polynomials[0]);
    proof.final_value = value_at(proof.round_polynomials.back(), proof.point[0]);
    if (transcript.duplex() != nullptr) *transcript.duplex() = challenger<F>(*memory_.host(last_state_));
    return proof;
  }

 private:
  [[nodiscard]] std::array<extension<F>, 3> polynomial(unsigned round) const {
    std::array<extension<F>, 3> g{};
    for (unsigned k = 0; k < 12; ++k) g[k / 4].c[k % 4] = memory_.host(records_)[round].coefficients[k];
    return g;
  }

  staging& memory_;
  bool observes_claim_;
  staging::array<challenger_state<F>> states_;  ///< A stage reads one, and writes the other.
  staging::array<extension<F>> challenges_;
  staging::array<round_record<F>> records_;
  staging::array<challenger_state<F>> last_state_;
  unsigned stages_run_ = 0;
};

}  // namespace lockstep::sumcheck::detail
