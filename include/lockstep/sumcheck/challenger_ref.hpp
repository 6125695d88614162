// Where a sumcheck's challenges come from: Lockstep's challenger, or one of the caller's.
#pragma once

#include <type_traits>

#include <lockstep/field/challenger.hpp>

namespace lockstep::sumcheck {

/// The base of a caller's own challenger. It is called in the prover's thread, between rounds, while the prover's
/// stream is idle. What it throws ends the proof, and reaches the prover's caller.
template <class F>
class host_challenger {
 public:
  virtual ~host_challenger() = default;

  virtual void observe(const extension<F>& element) = 0;
  virtual extension<F> sample_extension() = 0;
};

/// Refers to either kind. Lockstep's runs inside the kernels, and a call that fails leaves it as it was. The caller's
/// costs a launch and a wait for each round, and keeps what it has seen before a failure.
template <class F>
class challenger_ref {
 public:
  challenger_ref(challenger<F>& duplex) : duplex_(&duplex) {}
  challenger_ref(host_challenger<F>& own) : own_(&own) {}

  /// Null for the caller's.
  [[nodiscard]] challenger<F>* duplex() const { return duplex_; }

  void observe(const extension<F>& element) const {
    duplex_ != nullptr ? duplex_->observe(element) : own_->observe(element);
  }

  [[nodiscard]] extension<F> sample_extension() const {
    const extension<F> sampled = duplex_ != nullptr ? duplex_->sample_extension() : own_->sample_extension();
    for (const F part : sampled.c) {
      if (part.montgomery() < F::modulus) continue;
      throw error(errc::bad_input, "challenger: it sampled an element that is not below the field's prime");
    }
    return sampled;
  }

 private:
  challenger<F>* duplex_ = nullptr;
  host_challenger<F>* own_ = nullptr;
};

/// A parameter that takes either kind, and leaves F to be deduced from the others.
template <class F>
using any_challenger = std::type_identity_t<challenger_ref<F>>;

namespace detail {

/// Returns `work(challenger)`. If that throws, Lockstep's challenger stays as it was.
template <class F>
auto all_or_nothing(challenger_ref<F> transcript, const auto& work) {
  if (transcript.duplex() == nullptr) return work(transcript);
  challenger<F> copy = *transcript.duplex();
  auto result = work(challenger_ref<F>(copy));
  *transcript.duplex() = copy;
  return result;
}

}  // namespace detail
}  // namespace lockstep::sumcheck
