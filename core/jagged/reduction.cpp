// The reduction's checks of its input, and the steps that the host takes around its kernels.
#include <bit>
#include <numeric>

#include "input_checks.hpp"
#include "reduction_entries.hpp"

namespace lockstep::jagged {
namespace {

using detail::require;

template <class F>
void validate_data(const std::vector<std::uint64_t>& heights, std::span<const F> dense) {
  const std::uint64_t area = std::reduce(heights.begin(), heights.end());
  require(dense.size() == area, "dense",
          [&] { return std::to_string(dense.size()) + " elements, but the heights sum to " + std::to_string(area); });
  require(reinterpret_cast<std::uintptr_t>(dense.data()) % 16 == 0, "dense", [] { return "not aligned to 16 bytes"; });
  require(lockstep::detail::reaches(current_backend(), dense.data()), "dense",
          [] { return "the backend cannot read this memory: a GPU needs device, managed or pinned memory"; });
}

/// The multilinear extension of `values`, followed by zeros.
template <class F>
extension<F> extend(std::vector<extension<F>> values, const point<F>& z) {
  values.resize(std::size_t{1} << z.size());
  for (const extension<F>& coordinate : z) {
    const std::size_t half = values.size() / 2;
    for (std::size_t i = 0; i < half; ++i) values[i] = values[i] + (values[half + i] - values[i]) * coordinate;
    values.resize(half);
  }
  return values[0];
}

}  // namespace

template <class F>
void detail::validate_columns(const std::vector<std::uint64_t>& heights, const point<F>& z_row) {
  validate_column_count(heights.size());
  validate_point(z_row, "z_row");
  std::uint64_t area = 0;
  for (const std::uint64_t height : heights) {
    require(height <= max_dense_area - area, "heights",
            [] { return "their sum, the area, is above the limit of 2^29"; });
    area += height;
  }
  require(area >= 2, "heights",
          [&] { return "their sum, the area, is " + std::to_string(area) + ", which is below 2"; });
  for (std::size_t column = 0; column < heights.size(); ++column) {
    require(fits_rows(heights[column], z_row.size()), "heights", [&] {
      return "column " + std::to_string(column) + " has a height of " + std::to_string(heights[column]) +
             ", above the 2^" + std::to_string(z_row.size()) + " rows that z_row can number";
    });
  }
}

template <class F>
void validate(const reduction_problem<F>& problem) {
  detail::validate_columns(problem.heights, problem.z_row);
  require(problem.column_claims.size() == problem.heights.size(), "column_claims", [&] {
    return "there are " + std::to_string(problem.column_claims.size()) + " claims for " +
           std::to_string(problem.heights.size()) + " columns";
  });
  detail::validate_elements(problem.column_claims, "column_claims");
}

template <class F>
std::vector<extension<F>> column_claims(const std::vector<std::uint64_t>& heights, const point<F>& z_row,
                                        dense_data<F> dense, workspace& memory, stream_view stream) {
  detail::validate_columns(heights, z_row);
  validate_data(heights, dense);
  return detail::run_column_claims(detail::dense_columns<F>{heights, z_row, dense, memory, stream});
}

template <class F>
reduction_proof<F> detail::reduce(const reduction_problem<F>& problem, dense_data<F> dense, challenger<F>& transcript,
                                  workspace& memory, stream_view stream, reduction_tuning tuning) {
  validate(problem);
  validate_data(problem.heights, dense);
  challenger<F> after = transcript;
  reduction_proof<F> proof;
  proof.z_col.resize(std::bit_width(problem.heights.size() - 1));
  for (extension<F>& coordinate : proof.z_col) coordinate = after.sample_extension();
  run_reduction(dense_columns<F>{problem.heights, problem.z_row, dense, memory, stream}, after, proof, tuning);
  require(proof.reduction.claimed_sum == extend(problem.column_claims, proof.z_col), "column_claims",
          [] { return "they do not match the data"; });
  transcript = after;
  return proof;
}

template <class F>
reduction_proof<F> prove_reduction(const reduction_problem<F>& problem, dense_data<F> dense, challenger<F>& transcript,
                                   workspace& memory, stream_view stream) {
  challenger<F> after = transcript;
  reduction_proof<F> proof = detail::reduce(problem, dense, after, memory, stream);
  proof.assist =
      prove_assist<F>({problem.heights, problem.z_row, proof.z_col, proof.reduction.point}, after, memory, stream);
  transcript = after;
  return proof;
}

#define LOCKSTEP_INSTANTIATE(F)                                                                                       \
  template void detail::validate_columns(const std::vector<std::uint64_t>&, const point<F>&);                         \
  template void validate(const reduction_problem<F>&);                                                                \
  template point<F> column_claims(const std::vector<std::uint64_t>&, const point<F>&, dense_data<F>, workspace&,      \
                                  stream_view);                                                                       \
  template reduction_proof<F> detail::reduce(const reduction_problem<F>&, dense_data<F>, challenger<F>&, workspace&,  \
                                             stream_view, reduction_tuning);                                          \
  template reduction_proof<F> prove_reduction(const reduction_problem<F>&, dense_data<F>, challenger<F>&, workspace&, \
                                              stream_view);
LOCKSTEP_INSTANTIATE(koala_bear)
LOCKSTEP_INSTANTIATE(baby_bear)

}  // namespace lockstep::jagged
