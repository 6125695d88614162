// The verifiers. They follow the definitions, and share none of the provers' shortcuts.
#include <algorithm>
#include <bit>
#include <numeric>
#include <string>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/machine/multilinear.hpp>
#include <lockstep/runtime/error.hpp>

#include "elements.hpp"

namespace lockstep::jagged {
namespace {

using detail::coordinate;
using detail::eq;

void require(bool holds, const std::string& failure) {
  if (!holds) throw error(errc::rejected, failure);
}

template <class F>
void check_rounds(const sumcheck_proof<F>& proof, std::size_t rounds, challenger<F>& transcript) {
  const std::string expected = ", and the problem has " + std::to_string(rounds) + " rounds";
  require(proof.round_polynomials.size() == rounds,
          "there are " + std::to_string(proof.round_polynomials.size()) + " round polynomials" + expected);
  require(proof.point.size() == rounds,
          "the point has " + std::to_string(proof.point.size()) + " coordinates" + expected);

  extension<F> claim = proof.claimed_sum;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::string place = "round " + std::to_string(round) + ": ";
    const auto& g = proof.round_polynomials[round];
    require(detail::in_field<F>(g), place + "a coefficient is not below the field's prime");
    require(g[0] + g[0] + g[1] + g[2] == claim, place + "the polynomial's values at 0 and 1 do not sum to the claim");
    for (const extension<F>& coefficient : g) transcript.observe(coefficient);
    const extension<F> challenge = transcript.sample_extension();
    require(coordinate(proof.point, round) == challenge, place + "the point does not hold the sampled challenge");
    claim = detail::value_at(g, challenge);
  }
  require(proof.final_value == claim, "final_value is not the last polynomial's value at the last challenge");
}

/// The bits that number the entries of all the columns.
int index_bits(const std::vector<std::uint64_t>& heights) {
  const std::uint64_t area = std::reduce(heights.begin(), heights.end());
  return static_cast<int>(std::bit_width(std::max<std::uint64_t>(area, 1) - 1));
}

template <class F>
extension<F> machine_value(const assist_problem<F>& problem, const point<F>& current, const point<F>& next) {
  const std::array inputs{&problem.z_row, &problem.z_index, &current, &next};
  const auto layers = static_cast<unsigned>(std::max(problem.z_row.size(), problem.z_index.size()) + 1);
  return machine::evaluate<jagged_machine>(
      [&](unsigned input, unsigned layer) { return coordinate(*inputs.at(input), layer); }, {0, layers});
}

template <class F>
point<F> bits_of(std::uint64_t number) {
  point<F> bits;
  for (auto bit = static_cast<unsigned>(std::bit_width(number)); bit-- > 0;) {
    bits.push_back((number >> bit & 1) != 0 ? extension<F>::one() : extension<F>{});
  }
  return bits;
}

/// Runs `check`, and says in a rejection which record it was about.
void check_record(const char* record, const auto& check) try { check(); } catch (const error& failure) {
  require(failure.code() != errc::rejected, record + std::string(": ") + failure.what());
  throw;
}

}  // namespace

template <class F>
extension<F> detail::sum_by_definition(const assist_problem<F>& problem) {
  std::vector<std::uint64_t> ends(problem.heights.size());
  std::partial_sum(problem.heights.begin(), problem.heights.end(), ends.begin());
  std::vector<extension<F>> terms(ends.size());
#pragma omp parallel for
  for (std::size_t c = 0; c < ends.size(); ++c) {
    terms[c] =
        eq(c, problem.z_col) * machine_value(problem, bits_of<F>(ends[c] - problem.heights[c]), bits_of<F>(ends[c]));
  }
  return std::accumulate(terms.begin(), terms.end(), extension<F>{});
}

template <class F>
extension<F> verify_assist(const assist_problem<F>& problem, const sumcheck_proof<F>& proof,
                           challenger<F>& transcript) {
  validate(problem);
  const int bits = index_bits(problem.heights) + 1;

  challenger<F> replay = transcript;
  replay.observe(proof.claimed_sum);
  check_rounds(proof, 2 * static_cast<std::size_t>(bits), replay);

  const point<F> current(proof.point.begin(), proof.point.begin() + bits);
  const point<F> next(proof.point.begin() + bits, proof.point.end());
  extension<F> columns{};
  std::uint64_t start = 0;
  for (std::size_t c = 0; c < problem.heights.size(); start += problem.heights[c++]) {
    columns = columns + eq(c, problem.z_col) * eq(start, current) * eq(start + problem.heights[c], next);
  }
  const extension<F> accepted = machine_value(problem, current, next);
  require(proof.final_value == accepted * columns,
          "final_value is not the value of the problem's polynomial at the point");

  transcript = replay;
  return proof.claimed_sum;
}

template <class F>
extension<F> verify_reduction(const reduction_problem<F>& problem, const reduction_proof<F>& proof,
                              challenger<F>& transcript) {
  validate(problem);
  challenger<F> replay = transcript;
  point<F> z_col(std::bit_width(problem.heights.size() - 1));
  for (extension<F>& sampled : z_col) sampled = replay.sample_extension();
  require(proof.z_col == z_col, "z_col is not the point that the challenger samples");

  check_record("reduction", [&] {
    extension<F> claim{};
    for (std::size_t c = 0; c < problem.heights.size(); ++c) claim = claim + eq(c, z_col) * problem.column_claims[c];
    require(proof.reduction.claimed_sum == claim, "claimed_sum does not follow from the column claims");
    check_rounds(proof.reduction, index_bits(problem.heights), replay);
  });
  check_record("assist", [&] {
    verify_assist<F>({problem.heights, problem.z_row, z_col, proof.reduction.point}, proof.assist, replay);
  });
  require(detail::in_field<F>({&proof.dense_value, 1}) &&
              proof.dense_value * proof.assist.claimed_sum == proof.reduction.final_value,
          "dense_value times the assist's claimed_sum is not the reduction's final_value");

  transcript = replay;
  return proof.dense_value;
}

template extension<koala_bear> detail::sum_by_definition(const assist_problem<koala_bear>&);
template extension<baby_bear> detail::sum_by_definition(const assist_problem<baby_bear>&);
template extension<koala_bear> verify_reduction(const reduction_problem<koala_bear>&,
                                                const reduction_proof<koala_bear>&, challenger<koala_bear>&);
template extension<baby_bear> verify_reduction(const reduction_problem<baby_bear>&, const reduction_proof<baby_bear>&,
                                               challenger<baby_bear>&);
template extension<koala_bear> verify_assist(const assist_problem<koala_bear>&, const sumcheck_proof<koala_bear>&,
                                             challenger<koala_bear>&);
template extension<baby_bear> verify_assist(const assist_problem<baby_bear>&, const sumcheck_proof<baby_bear>&,
                                            challenger<baby_bear>&);

}  // namespace lockstep::jagged
