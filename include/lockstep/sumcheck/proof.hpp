// Points, and the record of a sumcheck of degree two.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/field/extension.hpp>
#include <lockstep/sumcheck/challenger_ref.hpp>

namespace lockstep::sumcheck {

/// Most significant variable first.
template <class F>
using point = std::vector<extension<F>>;

template <class F>
struct sumcheck_proof {
  extension<F> claimed_sum{};
  /// For each round, the coefficients of 1, T and T^2. Round 0 binds the last coordinate of `point`.
  std::vector<std::array<extension<F>, 3>> round_polynomials;
  sumcheck::point<F> point;
  extension<F> final_value{};

  friend bool operator==(const sumcheck_proof&, const sumcheck_proof&) = default;
};

namespace detail {

/// The coordinate that goes with bit number `bit`: zero if the point is too short.
template <class F>
extension<F> coordinate(const point<F>& z, std::size_t bit) {
  return bit < z.size() ? z[z.size() - 1 - bit] : extension<F>{};
}

/// The product, over the coordinates of z from bit number `bit` up to `end`, of the coordinate where x has a 1 and of
/// its complement where x has a 0. The first of them goes with x's lowest bit.
template <class F>
extension<F> eq(std::uint64_t x, const point<F>& z, std::size_t bit, std::size_t end) {
  extension<F> product = extension<F>::one();
  for (; bit < end; ++bit, x >>= 1) {
    product = product * ((x & 1) != 0 ? coordinate(z, bit) : extension<F>::one() - coordinate(z, bit));
  }
  return product;
}

template <class F>
extension<F> eq(std::uint64_t x, const point<F>& z, std::size_t bit = 0) {
  return eq(x, z, bit, z.size());
}

template <class F>
extension<F> value_at(const std::array<extension<F>, 3>& polynomial, const extension<F>& t) {
  return polynomial[0] + (polynomial[1] + polynomial[2] * t) * t;
}

/// The values at 0 and at 1, added.
template <class F>
extension<F> sum_over_bit(const std::array<extension<F>, 3>& polynomial) {
  return polynomial[0] + polynomial[0] + polynomial[1] + polynomial[2];
}

/// One round of the transcript.
template <class F>
extension<F> challenge_for(const std::array<extension<F>, 3>& polynomial, bool observes_sum,
                           challenger_ref<F> transcript) {
  if (observes_sum) transcript.observe(sum_over_bit(polynomial));
  for (const extension<F>& coefficient : polynomial) transcript.observe(coefficient);
  return transcript.sample_extension();
}

}  // namespace detail
}  // namespace lockstep::sumcheck
