// A problem whose proof is one sumcheck: an assist, or a machine's sum.
#pragma once

#include "problem_parts.hpp"

namespace lockstep::program {

/// A `Sum` has `terms`, `prove`, `check` for the sumcheck, and `confirm` for the sum that it claims.
template <class F, class Sum>
class one_sumcheck final : public problem {
 public:
  one_sumcheck(Sum sum, const json_value& root) : sum_(std::move(sum)), before_(read_transcript<F>(root)) {}

  [[nodiscard]] proof_kind kind() const override { return {F::modulus, false}; }
  [[nodiscard]] std::size_t columns() const override { return sum_.terms(); }

  void prove(jagged::workspace& memory) override {
    after_ = before_;
    proof_ = sum_.prove(after_, memory);
  }

  [[nodiscard]] stored_proof last_proof() const override { return {{}, store(proof_), next_challenge(after_)}; }

  std::vector<timed_step> steps(jagged::workspace& memory) override {
    const auto prove_by_rounds = [this, &memory] {
      after_ = before_;
      passed_in<F> transcript(after_);
      proof_ = sum_.prove(transcript, memory);
    };
    return {{"assist", [this, &memory] { prove(memory); }}, {"own_challenger", prove_by_rounds}};
  }

  void check_sumchecks(const stored_proof& stored) override {
    challenger<F> transcript = before_;
    sum_.check(restore<F>(stored.assist), transcript);
    check_next_challenge(stored, transcript);
  }

  std::string verify(const stored_proof& stored) override {
    check_sumchecks(stored);
    sum_.confirm(restore<F>(stored.assist.claimed_sum));
    return "";
  }

 private:
  Sum sum_;
  challenger<F> before_;
  challenger<F> after_;
  jagged::sumcheck_proof<F> proof_;
};

}  // namespace lockstep::program
