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
  detail::validate_backend_memory(dense.data(), 16, "dense");
}

template <class F>
void validate_stacking(const stacking<F>& stacked, std::span<const F> dense) {
  const auto rounds = static_cast<unsigned>(std::bit_width(dense.size() - 1));
  require(stacked.log_height <= rounds, "log_height", [&] {
    return std::to_string(stacked.log_height) + " is above the reduction's " + std::to_string(rounds) + " rounds";
  });
  const std::size_t stacks = ((dense.size() - 1) >> stacked.log_height) + 1;
  require(stacked.evaluations.size() == stacks, "evaluations", [&] {
    return "room for " + std::to_string(stacked.evaluations.size()) + ", but the data has " + std::to_string(stacks) +
           " stacks";
  });
  detail::validate_backend_memory(stacked.evaluations.data(), 16, "evaluations");
  const auto written = reinterpret_cast<std::uintptr_t>(stacked.evaluations.data());
  const auto read = reinterpret_cast<std::uintptr_t>(dense.data());
  require(written >= read + dense.size_bytes() || read >= written + stacked.evaluations.size_bytes(), "evaluations",
          [] { return "they overlap the data"; });
}

/// The multilinear extension of `values`, followed by zeros.
template <class F>
extension<F> extend(const std::vector<extension<F>>& values, const point<F>& z) {
  std::array<extension<F>, std::bit_width(max_columns)> waiting{};  // By bit: an even entry, until its neighbour comes.
  for (std::size_t i = 0; i < std::size_t{1} << z.size(); ++i) {
    extension<F> value = i < values.size() ? values[i] : extension<F>{};
    std::size_t bit = 0;
    for (; (i >> bit & 1) != 0; ++bit) value = waiting[bit] + (value - waiting[bit]) * z.rbegin()[bit];
    waiting[bit] = value;
  }
  return waiting[z.size()];
}

void validate_area(const std::vector<std::uint64_t>& heights) {
  detail::validate_column_count(heights.size());
  std::uint64_t area = 0;
  for (const std::uint64_t height : heights) {
    require(height <= max_dense_area - area, "heights",
            [] { return "their sum, the area, is above the limit of 2^29"; });
    area += height;
  }
  require(area >= 2, "heights",
          [&] { return "their sum, the area, is " + std::to_string(area) + ", which is below 2"; });
}

}  // namespace

template <class F>
void detail::validate_columns(const std::vector<std::uint64_t>& heights, const point<F>& z_row) {
  validate_area(heights);
  validate_point(z_row, "z_row");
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
std::size_t reduction_scratch_bytes(const std::vector<std::uint64_t>& heights) {
  validate_area(heights);
  return detail::reduction_bytes(F{}, heights);
}

template <class F>
reduced_claim<F> detail::reduce_tuned(const reduction_problem<F>& problem, dense_data<F> dense,
                                      any_challenger<F> transcript, workspace& memory, stream_view stream,
                                      optional_stacking<F> stacked, reduction_tuning tuning) {
  validate(problem);
  validate_data(problem.heights, dense);
  if (stacked) validate_stacking(*stacked, dense);
  return all_or_nothing(transcript, [&](challenger_ref<F> after) {
    extension<F> claimed{};
    const auto meanwhile = [&](const point<F>& z_col) { claimed = extend(problem.column_claims, z_col); };
    reduced_claim<F> result = run_reduction(
        reduction_call<F>{{problem.heights, problem.z_row, dense, memory, stream}, after, stacked, tuning, meanwhile});
    require(result.reduction.claimed_sum == claimed, "column_claims", [] { return "they do not match the data"; });
    return result;
  });
}

template <class F>
reduced_claim<F> reduce(const reduction_problem<F>& problem, dense_data<F> dense, any_challenger<F> transcript,
                        workspace& memory, stream_view stream, optional_stacking<F> stacked) {
  return detail::reduce_tuned(problem, dense, transcript, memory, stream, stacked, {});
}

template <class F>
reduction_proof<F> prove_reduction(const reduction_problem<F>& problem, dense_data<F> dense,
                                   any_challenger<F> transcript, workspace& memory, stream_view stream,
                                   optional_stacking<F> stacked) {
  return detail::all_or_nothing(transcript, [&](challenger_ref<F> after) {
    reduced_claim<F> claim = reduce(problem, dense, after, memory, stream, stacked);
    sumcheck_proof<F> assist =
        prove_assist<F>({problem.heights, problem.z_row, claim.z_col, claim.reduction.point}, after, memory, stream);
    return reduction_proof<F>{std::move(claim.z_col), std::move(claim.reduction), claim.dense_value, std::move(assist)};
  });
}

#define LOCKSTEP_INSTANTIATE(F)                                                                                    \
  template void detail::validate_columns(const std::vector<std::uint64_t>&, const point<F>&);                      \
  template void validate(const reduction_problem<F>&);                                                             \
  template std::size_t reduction_scratch_bytes<F>(const std::vector<std::uint64_t>&);                              \
  template point<F> column_claims(const std::vector<std::uint64_t>&, const point<F>&, dense_data<F>, workspace&,   \
                                  stream_view);                                                                    \
  template reduced_claim<F> detail::reduce_tuned(const reduction_problem<F>&, dense_data<F>, challenger_ref<F>,    \
                                                 workspace&, stream_view, optional_stacking<F>, reduction_tuning); \
  template reduced_claim<F> reduce(const reduction_problem<F>&, dense_data<F>, challenger_ref<F>, workspace&,      \
                                   stream_view, optional_stacking<F>);                                             \
  template reduction_proof<F> prove_reduction(const reduction_problem<F>&, dense_data<F>, challenger_ref<F>,       \
                                              workspace&, stream_view, optional_stacking<F>);
LOCKSTEP_INSTANTIATE(koala_bear)
LOCKSTEP_INSTANTIATE(baby_bear)

}  // namespace lockstep::jagged
