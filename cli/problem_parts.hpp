// What both kinds of problem have.
#pragma once

#include <lockstep/jagged/assist.hpp>

#include "problem_file.hpp"

namespace lockstep::program {

inline std::vector<std::uint64_t> read_heights(const json_value& root) {
  return root.member("heights").list(
      [](const json_value& height) { return height.number(jagged::max_area, "so high that the sum overflows 2^63"); });
}

template <class F>
jagged::point<F> read_point(const json_value& root, const char* key) {
  return restore<F>(read_elements(root.member(key), F::modulus));
}

template <class F>
challenger<F> read_transcript(const json_value& root) {
  challenger<F> transcript;
  transcript.observe(root.member("transcript").list([](const json_value& element) {
    return F::from_canonical(read_base(element, F::modulus));
  }));
  return transcript;
}

/// Lockstep's challenger, called round by round as a caller's own would be.
template <class F>
class passed_in final : public sumcheck::host_challenger<F> {
 public:
  explicit passed_in(challenger<F>& inner) : inner_(inner) {}

  void observe(const extension<F>& element) override { inner_.observe(element); }
  extension<F> sample_extension() override { return inner_.sample_extension(); }

 private:
  challenger<F>& inner_;
};

/// Runs one of the library's checks, and adds the file's name to its refusal.
auto in_file(const json_value& root, const auto& check) try { return check(); } catch (const error& failure) {
  root.refuse(failure.what());
}

template <class F>
stored_sumcheck store(const jagged::sumcheck_proof<F>& proof) {
  stored_sumcheck stored{store(proof.claimed_sum), {}, store(proof.point), store(proof.final_value)};
  for (const auto& g : proof.round_polynomials)
    stored.round_polynomials.push_back({store(g[0]), store(g[1]), store(g[2])});
  return stored;
}

template <class F>
jagged::sumcheck_proof<F> restore(const stored_sumcheck& stored) {
  jagged::sumcheck_proof<F> proof{
      restore<F>(stored.claimed_sum), {}, restore<F>(stored.point), restore<F>(stored.final_value)};
  for (const auto& g : stored.round_polynomials) {
    proof.round_polynomials.push_back({restore<F>(g[0]), restore<F>(g[1]), restore<F>(g[2])});
  }
  return proof;
}

template <class F>
stored_element next_challenge(challenger<F> transcript) {
  return store(transcript.sample_extension());
}

template <class F>
void check_next_challenge(const stored_proof& proof, const challenger<F>& transcript) {
  if (proof.next_challenge && *proof.next_challenge != next_challenge(transcript)) {
    throw error(errc::rejected, "next_challenge is not what the challenger samples after the proof");
  }
}

template <class F>
void confirm_claimed_sum(const jagged::assist_problem<F>& problem, const extension<F>& claimed) {
  if (jagged::detail::sum_by_definition(problem) != claimed) {
    throw error(errc::rejected, "the assist's claimed_sum is not the jagged polynomial's value at the problem's point");
  }
}

template <class F>
std::unique_ptr<problem> read_reduction(const json_value& root, const std::string& name);

}  // namespace lockstep::program
