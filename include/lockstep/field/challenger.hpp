// The Fiat-Shamir transcript: SP1's duplex challenger over Poseidon2.
#pragma once

#include <span>

#include <lockstep/field/challenger_state.hpp>
#include <lockstep/field/extension.hpp>
#include <lockstep/field/poseidon2.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep {

template <class F>
class challenger {
 public:
  challenger() = default;

  /// Resumes a transcript. Throws `errc::bad_input` if no challenger can be in that state.
  explicit challenger(const challenger_state<F>& state) : state_(state) {
    bool valid = state.filled < rate && state.left <= rate && (state.filled == 0 || state.left == 0);
    for (const F element : state.sponge) valid = valid && element.montgomery() < F::modulus;
    if (!valid) throw error(errc::bad_input, "the challenger's counts or elements are out of range");
  }

  /// Discards any outputs not yet sampled.
  void observe(F element) {
    state_.left = 0;
    state_.sponge[state_.filled++] = element;
    if (state_.filled == rate) turn();
  }

  void observe(std::span<const F> elements) {
    for (const F element : elements) observe(element);
  }

  void observe(const extension<F>& element) { observe(std::span<const F>(element.c)); }

  F sample() {
    if (state_.left == 0) turn();
    return state_.sponge[--state_.left];
  }

  extension<F> sample_extension() { return {{sample(), sample(), sample(), sample()}}; }

  [[nodiscard]] const challenger_state<F>& state() const { return state_; }

  friend bool operator==(const challenger&, const challenger&) = default;

 private:
  static constexpr unsigned rate = challenger_state<F>::rate;

  void turn() {
    poseidon2_permute(state_.sponge);
    state_.filled = 0;
    state_.left = rate;
  }

  challenger_state<F> state_{};
};

}  // namespace lockstep
