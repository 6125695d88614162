// The assist by its definition: every round evaluates the whole machine for every column.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <lockstep/jagged/assist.hpp>

namespace plain {

using lockstep::extension;
using lockstep::jagged::point;

template <class F>
extension<F> sel(bool bit, const extension<F>& z) {
  return bit ? z : extension<F>::one() - z;
}

template <class F>
extension<F> at(const point<F>& z, std::size_t bit) {
  return bit < z.size() ? z.rbegin()[bit] : extension<F>{};
}

/// `y` lists the next prefix sum and then the current one, each from its lowest bit up.
template <class F>
extension<F> machine(const point<F>& row, const point<F>& index, const std::vector<extension<F>>& y) {
  const std::size_t n = y.size() / 2;
  std::array<extension<F>, 4> weights{extension<F>::one()};
  for (std::size_t i = 0; i <= std::max(row.size(), index.size()); ++i) {
    std::array<extension<F>, 4> after{};
    for (unsigned bits = 0; bits < 8; ++bits) {
      const unsigned r = bits & 1;
      const unsigned a = bits >> 1 & 1;
      const unsigned b = bits >> 2;
      const extension<F> prefix_sums = i < n ? sel(a, y[n + i]) * sel(b, y[i]) : sel(a + b == 0, extension<F>::one());
      if (prefix_sums == extension<F>{}) continue;
      const extension<F> common = prefix_sums * sel(r, at(row, i));
      for (unsigned state = 0; state < 4; ++state) {
        const unsigned sum = r + a + state % 2;
        extension<F>& target = after.at(2 * (sum % 2 == b ? state / 2 : b) + sum / 2);
        target = target + weights.at(state) * common * sel(sum % 2, at(index, i));
      }
    }
    weights = after;
  }
  return weights[2];
}

template <class F>
lockstep::jagged::sumcheck_proof<F> prove(const lockstep::jagged::assist_problem<F>& problem, auto& transcript) {
  const extension<F> one = extension<F>::one();
  std::vector<std::uint64_t> starts{0};
  for (const std::uint64_t height : problem.heights) starts.push_back(starts.back() + height);
  unsigned n = 1;
  while (std::uint64_t{1} << (n - 1) < starts.back()) ++n;

  lockstep::jagged::sumcheck_proof<F> proof;
  std::vector<std::vector<extension<F>>> ys(problem.heights.size());
  std::vector<extension<F>> weights(ys.size(), one);
  for (std::size_t c = 0; c < ys.size(); ++c) {
    for (unsigned j = 0; j < 2 * n; ++j) ys[c].push_back(sel((starts[j < n ? c + 1 : c] >> j % n & 1) != 0, one));
    for (std::size_t i = 0; i < problem.z_col.size(); ++i) {
      weights[c] = weights[c] * sel(i < 64 && (c >> i & 1) != 0, at(problem.z_col, i));
    }
    proof.claimed_sum = proof.claimed_sum + weights[c] * machine(problem.z_row, problem.z_index, ys[c]);
  }
  transcript.observe(proof.claimed_sum);

  for (unsigned j = 0; j < 2 * n; ++j) {
    std::array<extension<F>, 3> g{};
    for (std::size_t c = 0; c < ys.size(); ++c) {
      std::vector<extension<F>> y = ys[c];
      const extension<F> w0 = weights[c] * (one - y[j]);
      const extension<F> w1 = weights[c] * y[j];
      y[j] = {};
      const extension<F> h0 = machine(problem.z_row, problem.z_index, y);
      y[j] = one;
      const extension<F> h1 = machine(problem.z_row, problem.z_index, y);
      g = {g[0] + w0 * h0, g[1] + w0 * (h1 - h0) + (w1 - w0) * h0, g[2] + (w1 - w0) * (h1 - h0)};
    }
    for (const extension<F>& coefficient : g) transcript.observe(coefficient);
    const extension<F> r = transcript.sample_extension();
    for (std::size_t c = 0; c < ys.size(); ++c) weights[c] = weights[c] * sel(std::exchange(ys[c][j], r) == one, r);
    proof.round_polynomials.push_back(g);
    proof.point.insert(proof.point.begin(), r);
    proof.final_value = g[0] + g[1] * r + g[2] * r * r;
  }
  return proof;
}

}  // namespace plain
