// The assist's checks of its input, and the way into its kernel.
#include <bit>
#include <string>

#include <lockstep/jagged/assist.hpp>

#include "input_checks.hpp"

namespace lockstep::jagged {
namespace {

using detail::require;

void validate_heights(const std::vector<std::uint64_t>& heights) {
  detail::validate_column_count(heights.size());
  std::uint64_t room = max_area;
  for (const std::uint64_t height : heights) {
    require(height <= room, "heights", [] { return "their sum overflows the limit of 2^63"; });
    room -= height;
  }
}

}  // namespace

template <class F>
void validate(const assist_problem<F>& problem) {
  const std::size_t columns = problem.heights.size();
  validate_heights(problem.heights);
  detail::validate_point(problem.z_row, "z_row");
  detail::validate_point(problem.z_col, "z_col");
  detail::validate_point(problem.z_index, "z_index");
  const auto needed = static_cast<std::size_t>(std::bit_width(columns - 1));
  require(problem.z_col.size() >= needed, "z_col", [&] {
    return "too short: " + std::to_string(columns) + " columns need a length of " + std::to_string(needed) + ", not " +
           std::to_string(problem.z_col.size());
  });
}

template <class F>
sumcheck_proof<F> prove_assist(const assist_problem<F>& problem, any_challenger<F> transcript, workspace& memory,
                               stream_view stream) {
  validate(problem);
  return detail::run_assist(problem, transcript, memory, stream, {});
}

template <class F>
std::size_t assist_scratch_bytes(const std::vector<std::uint64_t>& heights) {
  validate_heights(heights);
  return detail::assist_bytes(F{}, heights);
}

template std::size_t assist_scratch_bytes<koala_bear>(const std::vector<std::uint64_t>&);
template std::size_t assist_scratch_bytes<baby_bear>(const std::vector<std::uint64_t>&);
template void validate(const assist_problem<koala_bear>&);
template void validate(const assist_problem<baby_bear>&);
template sumcheck_proof<koala_bear> prove_assist(const assist_problem<koala_bear>&, challenger_ref<koala_bear>,
                                                 workspace&, stream_view);
template sumcheck_proof<baby_bear> prove_assist(const assist_problem<baby_bear>&, challenger_ref<baby_bear>, workspace&,
                                                stream_view);

}  // namespace lockstep::jagged
