// The verifiers. They follow the definitions, and share none of the provers' shortcuts.
#include <algorithm>
#include <bit>
#include <numeric>
#include <string>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/machine/multilinear.hpp>

#include "../sumcheck/check_rounds.hpp"

namespace lockstep::jagged {
namespace {

using detail::coordinate;
using detail::eq;
using detail::reject_unless;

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
  reject_unless(failure.code() != errc::rejected, record + std::string(": ") + failure.what());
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
                           any_challenger<F> transcript) {
  validate(problem);
  return detail::all_or_nothing(transcript, [&](challenger_ref<F> replay) {
    const int bits = index_bits(problem.heights) + 1;
    detail::check_rounds(proof, 2 * static_cast<std::size_t>(bits), true, replay);

    const point<F> current(proof.point.begin(), proof.point.begin() + bits);
    const point<F> next(proof.point.begin() + bits, proof.point.end());
    extension<F> columns{};
    std::uint64_t start = 0;
    for (std::size_t c = 0; c < problem.heights.size(); start += problem.heights[c++]) {
      columns = columns + eq(c, problem.z_col) * eq(start, current) * eq(start + problem.heights[c], next);
    }
    reject_unless(proof.final_value == machine_value(problem, current, next) * columns,
                  "final_value is not the value of the problem's polynomial at the point");
    return proof.claimed_sum;
  });
}

template <class F>
extension<F> verify_reduction(const reduction_problem<F>& problem, const reduction_proof<F>& proof,
                              any_challenger<F> transcript) {
  validate(problem);
  return detail::all_or_nothing(transcript, [&](challenger_ref<F> replay) {
    const point<F> z_col = detail::sample_z_col(problem.heights.size(), replay);
    reject_unless(proof.z_col == z_col, "z_col is not the point that the challenger samples");

    check_record("reduction", [&] {
      extension<F> claim{};
      for (std::size_t c = 0; c < problem.heights.size(); ++c) claim = claim + eq(c, z_col) * problem.column_claims[c];
      reject_unless(proof.reduction.claimed_sum == claim, "claimed_sum does not follow from the column claims");
      detail::check_rounds(proof.reduction, index_bits(problem.heights), false, replay);
    });
    check_record("assist", [&] {
      verify_assist<F>({problem.heights, problem.z_row, z_col, proof.reduction.point}, proof.assist, replay);
    });
    reject_unless(detail::in_field<F>({&proof.dense_value, 1}) &&
                      proof.dense_value * proof.assist.claimed_sum == proof.reduction.final_value,
                  "dense_value times the assist's claimed_sum is not the reduction's final_value");
    return proof.dense_value;
  });
}

template extension<koala_bear> detail::sum_by_definition(const assist_problem<koala_bear>&);
template extension<baby_bear> detail::sum_by_definition(const assist_problem<baby_bear>&);
template extension<koala_bear> verify_reduction(const reduction_problem<koala_bear>&,
                                                const reduction_proof<koala_bear>&, challenger_ref<koala_bear>);
template extension<baby_bear> verify_reduction(const reduction_problem<baby_bear>&, const reduction_proof<baby_bear>&,
                                               challenger_ref<baby_bear>);
template extension<koala_bear> verify_assist(const assist_problem<koala_bear>&, const sumcheck_proof<koala_bear>&,
                                             challenger_ref<koala_bear>);
template extension<baby_bear> verify_assist(const assist_problem<baby_bear>&, const sumcheck_proof<baby_bear>&,
                                            challenger_ref<baby_bear>);

}  // namespace lockstep::jagged
