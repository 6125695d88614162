// The part of a verifier that is the same for all sumchecks.
#pragma once

#include <lockstep/sumcheck/challenger_ref.hpp>
#include <lockstep/sumcheck/proof.hpp>

#include "checks.hpp"

namespace lockstep::sumcheck::detail {

inline void reject_unless(bool holds, const std::string& failure) {
  if (!holds) throw error(errc::rejected, failure);
}

/// With `observes_claim`, the claimed sum is observed first. The caller must still confirm `final_value`.
template <class F>
void check_rounds(const sumcheck_proof<F>& proof, std::size_t rounds, bool observes_claim,
                  challenger_ref<F> transcript) {
  const std::string expected = ", and the problem has " + std::to_string(rounds) + " rounds";
  reject_unless(proof.round_polynomials.size() == rounds,
                "there are " + std::to_string(proof.round_polynomials.size()) + " round polynomials" + expected);
  reject_unless(proof.point.size() == rounds,
                "the point has " + std::to_string(proof.point.size()) + " coordinates" + expected);

  extension<F> claim = proof.claimed_sum;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::string place = "round " + std::to_string(round) + ": ";
    const auto& g = proof.round_polynomials[round];
    reject_unless(in_field<F>(g), place + "a coefficient is not below the field's prime");
    reject_unless(sum_over_bit(g) == claim, place + "the polynomial's values at 0 and 1 do not sum to the claim");
    const extension<F> challenge = challenge_for(g, observes_claim && round == 0, transcript);
    reject_unless(coordinate(proof.point, round) == challenge, place + "the point does not hold the sampled challenge");
    claim = value_at(g, challenge);
  }
  reject_unless(proof.final_value == claim, "final_value is not the last polynomial's value at the last challenge");
}

}  // namespace lockstep::sumcheck::detail
