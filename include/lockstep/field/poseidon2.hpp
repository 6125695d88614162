// The Poseidon2 permutation of 16 elements, as SP1 has it, for one thread.
#pragma once

#include <lockstep/field/poseidon2_constants.hpp>
#include <lockstep/field/prime_field.hpp>

namespace lockstep {
namespace detail {

/// The constants in Montgomery form.
template <class F>
struct poseidon2_tables {
  using constants = poseidon2_constants<typename F::parameters>;

  /// Rows 0 to 3 and 5 to 8 are the full rounds'. A round's constants can be added at the end of the round before, so
  /// row 4 has the first partial round's, and row 9 and the last of `partial` are zero.
  F full[10][16];
  F partial[constants::partial_rounds + 1];
  /// The internal map is s[i] <- (sum of s + u[i] s[i]) / 2^32 with u = (-2, 1, 2, 4, ..., 2^13, 2^15). Upstream's
  /// division by 2^32 comes from its Montgomery form, and is not in a textbook Poseidon2. This is u / 2^32.
  F diagonal[16];

  static constexpr poseidon2_tables make() {
    poseidon2_tables tables{};
    for (unsigned round = 0; round < 8; ++round) {
      for (unsigned i = 0; i < 16; ++i)
        tables.full[round + round / 4][i] = F::from_canonical(constants::full[round][i]);
    }
    for (unsigned round = 0; round < constants::partial_rounds; ++round) {
      tables.partial[round] = F::from_canonical(constants::partial[round]);
    }
    tables.full[4][0] = tables.partial[0];
    tables.diagonal[0] = F::from_montgomery(F::modulus - 2);
    for (unsigned i = 1; i < 16; ++i) tables.diagonal[i] = F::from_montgomery(1U << (i < 15 ? i - 1 : 15));
    return tables;
  }

  LOCKSTEP_INLINE static const poseidon2_tables& get() {
    static constexpr poseidon2_tables tables = make();
    return tables;
  }
};

/// `factor` times x^(degree - 1): with `factor` = k x, that is k times the S-box of x, in no more steps.
template <class F>
LOCKSTEP_INLINE F sbox_from(F factor, F x) {
  constexpr unsigned degree = poseidon2_constants<typename F::parameters>::degree;
  static_assert(degree == 3 || degree == 7);
  const F cube = F::times_square(factor, x);
  return degree == 3 ? cube : F::times_square(cube, x * x);
}

/// Each group of four is multiplied by the circulant matrix (2 3 1 1); then each gets the sum of all four groups added.
template <class F>
LOCKSTEP_INLINE void external_map(F (&state)[16]) {
  F mixed[16];
  F sums[4]{};
  for (unsigned i = 0; i < 16; ++i) {
    const auto later = [&](unsigned by) { return state[i / 4 * 4 + (i + by) % 4]; };
    mixed[i] = later(0) + later(0) + later(1) + later(1) + later(1) + later(2) + later(3);
    sums[i % 4] = sums[i % 4] + mixed[i];
  }
  for (unsigned i = 0; i < 16; ++i) state[i] = mixed[i] + sums[i % 4];
}

}  // namespace detail

template <class F>
LOCKSTEP_INLINE void poseidon2_permute(F (&state)[16]) {
  const auto& tables = detail::poseidon2_tables<F>::get();
  const auto sbox = [](F x) { return detail::sbox_from(x, x); };
  const auto full_rounds = [&](unsigned first) {
    for (unsigned round = first; round < first + 4; ++round) {
      for (unsigned i = 0; i < 16; ++i) state[i] = sbox(state[i] + tables.full[round][i]);
      detail::external_map(state);
    }
  };

  detail::external_map(state);
  full_rounds(0);
  for (unsigned round = 0; round < detail::poseidon2_tables<F>::constants::partial_rounds; ++round) {
    state[0] = sbox(state[0] + tables.partial[round]);
    F sum{};
    for (const F element : state) sum = sum + element;
    const F scaled_sum = sum * F::from_montgomery(1);
    for (unsigned i = 0; i < 16; ++i) state[i] = scaled_sum + tables.diagonal[i] * state[i];
  }
  full_rounds(5);
}

}  // namespace lockstep
