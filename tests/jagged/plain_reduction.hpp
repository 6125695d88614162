// The reduction's sumcheck by its definition: both vectors are held whole, and every round folds them.
#pragma once

#include <lockstep/jagged/reduction.hpp>

#include "plain_prover.hpp"

namespace plain {

/// eq(i, z) for each i below `count`.
template <class F>
std::vector<extension<F>> eq_weights(const point<F>& z, std::size_t count) {
  std::vector<extension<F>> weights{extension<F>::one()};
  for (std::size_t bit = 0; bit < z.size(); ++bit) {
    const std::size_t before = weights.size();
    for (std::size_t i = 0; i < before; ++i) {
      if (before < count) weights.push_back(weights[i] * at(z, bit));
      weights[i] = weights[i] * sel(false, at(z, bit));
    }
  }
  return weights;
}

template <class F>
std::vector<extension<F>> claims(const std::vector<std::uint64_t>& heights, const point<F>& z_row,
                                 const std::vector<F>& dense) {
  const auto rows = eq_weights(z_row, std::ranges::max(heights));
  std::vector<extension<F>> result(heights.size());
  for (std::size_t c = 0, position = 0; c < heights.size(); ++c) {
    for (std::size_t row = 0; row < heights[c]; ++row) result[c] = result[c] + rows[row] * dense[position++];
  }
  return result;
}

/// Binds the lowest variable.
template <class F>
void fold(std::vector<extension<F>>& values, const extension<F>& r) {
  values.resize((values.size() + 1) / 2 * 2);
  for (std::size_t i = 0; i < values.size(); i += 2) values[i / 2] = values[i] + (values[i + 1] - values[i]) * r;
  values.resize(values.size() / 2);
}

/// The sumcheck of an inner product, whose vectors it folds to one entry each.
template <class F>
lockstep::jagged::sumcheck_proof<F> product_rounds(std::vector<extension<F>>& q, std::vector<extension<F>>& j,
                                                   bool observes_sum, auto& transcript) {
  lockstep::jagged::sumcheck_proof<F> proof;
  for (std::size_t i = 0; i < q.size(); ++i) proof.claimed_sum = proof.claimed_sum + q[i] * j[i];
  if (observes_sum) transcript.observe(proof.claimed_sum);
  while (q.size() > 1) {
    std::array<extension<F>, 3> g{};
    for (std::size_t i = 0; i < q.size(); i += 2) {
      const extension<F> dq = q[i + 1] - q[i];
      const extension<F> dj = j[i + 1] - j[i];
      g = {g[0] + q[i] * j[i], g[1] + q[i] * dj + dq * j[i], g[2] + dq * dj};
    }
    for (const extension<F>& coefficient : g) transcript.observe(coefficient);
    const extension<F> r = transcript.sample_extension();
    fold(q, r);
    fold(j, r);
    proof.round_polynomials.push_back(g);
    proof.point.insert(proof.point.begin(), r);
  }
  proof.final_value = q[0] * j[0];
  return proof;
}

template <class F>
lockstep::jagged::reduced_claim<F> reduce(const lockstep::jagged::reduction_problem<F>& problem,
                                          const std::vector<F>& dense, auto& transcript) {
  lockstep::jagged::reduced_claim<F> proof;
  while (std::size_t{1} << proof.z_col.size() < problem.heights.size()) {
    proof.z_col.push_back(transcript.sample_extension());
  }
  const auto columns = eq_weights(proof.z_col, problem.heights.size());
  const auto rows = eq_weights(problem.z_row, std::ranges::max(problem.heights));
  std::vector<extension<F>> q(std::bit_ceil(dense.size()));
  std::vector<extension<F>> j(q.size());
  for (std::size_t c = 0, position = 0; c < problem.heights.size(); ++c) {
    for (std::size_t row = 0; row < problem.heights[c]; ++row, ++position) {
      q[position].c[0] = dense[position];
      j[position] = columns[c] * rows[row];
    }
  }
  proof.reduction = product_rounds(q, j, false, transcript);
  proof.dense_value = q[0];
  proof.jagged_value = j[0];
  return proof;
}

}  // namespace plain
