// Lays out an assist's memory, and runs its kernel: one copy in, one launch, and one copy out.
#include <algorithm>
#include <bit>
#include <numeric>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/machine/multilinear.hpp>

#include "assist_kernel.hpp"
#include "staging.hpp"

namespace lockstep::jagged::detail {
namespace {

template <class F>
void fill_layers(const assist_problem<F>& problem, machine::range swept, machine::range tail, assist_input<F>& input) {
  const extension<F> one = extension<F>::one();
  for (unsigned layer = swept.begin; swept.contains(layer); ++layer) {
    const extension<F> row = coordinate(problem.z_row, layer);
    const extension<F> index = coordinate(problem.z_index, layer);
    const extension<F> both = row * index;
    input.layers[layer] = {{{one - row - index + both, index - both}, {row - both, both}}};
  }
  const auto zero_prefix_sums = [&](unsigned which, unsigned layer) {
    return which > 1 ? extension<F>{} : coordinate(which == 0 ? problem.z_row : problem.z_index, layer);
  };
  for (unsigned state = 0; state < jagged_machine::states; ++state) {
    auto& by_carry = state < 2 ? input.tail.not_less : input.tail.less;
    by_carry[state % 2] = machine::evaluate<jagged_machine>(zero_prefix_sums, tail, state);
  }
}

/// Writes `count` prefix sums, shifted right by `shift`.
void fill_starts(const std::vector<std::uint64_t>& heights, unsigned shift, std::uint32_t* words, std::size_t count) {
  std::uint64_t start = 0;
  for (std::size_t column = 0; column < count; ++column) {
    words[column] = static_cast<std::uint32_t>(start >> shift);
    if (column < heights.size()) start += heights[column];
  }
}

template <class F>
sumcheck_proof<F> prove(const assist_problem<F>& problem, challenger<F>& transcript, workspace& memory,
                        stream_view stream, launch_shape shape) {
  using job_type = assist_job<F>;
  const std::uint64_t area = std::reduce(problem.heights.begin(), problem.heights.end());
  const auto all_layers = static_cast<unsigned>(std::max(problem.z_row.size(), problem.z_index.size()) + 1);
  job_type job{};
  job.columns = static_cast<unsigned>(problem.heights.size());
  job.column_bits = static_cast<unsigned>(std::bit_width(job.columns - 1));
  job.bits = static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(area, 1) - 1)) + 1;
  job.layers = std::min(job.bits, all_layers);
  const std::size_t packs = packs_for(job.columns);
  job.slot_stride = (packs + 7) / 16 * 16 + 8;  // Aligned, and no power of two, which would crowd one cache set.

  launch_config config = shaped<assist_kernel<F>>(shape, packs, stream);
  config.cooperative = true;

  const std::size_t starts = packs * pack_width + 1;
  const unsigned start_halves = (job.bits + 31) / 32;
  const std::size_t slots = job_type::line_slots + job_type::prefix_slots + job_type::slots_for_layer * job.layers;
  staging staged(stream);
  const auto input = staged.mirror<assist_input<F>>();
  const auto start_words = staged.mirror<std::uint32_t>(start_halves * starts);
  const auto cells = staged.mirror<unsigned long long>(lockstep::detail::grid_total_cells(config.grid.x, 2 * job.bits));
  const auto results = staged.mirror<assist_output<F>>();
  const auto scratch = staged.scratch<typename job_type::element>(slots * job.slot_stride);
  staged.reserve(memory);

  assist_input<F>& given = *staged.host(input);
  given.transcript = transcript.state();
  fill_layers(problem, {0, job.layers}, {job.layers, all_layers}, given);
  for (unsigned bit = 0; bit < job.column_bits; ++bit) given.z_col[bit] = coordinate(problem.z_col, bit);
  given.column_scale = eq(0, problem.z_col, job.column_bits);
  for (unsigned half = 0; half < start_halves; ++half) {
    fill_starts(problem.heights, 32 * half, staged.host(start_words) + half * starts, starts);
    job.start_words[half] = staged.device(start_words) + half * starts;
  }
  job.input = staged.device(input);
  job.sum_cells = staged.device(cells);
  job.output = staged.device(results);
  job.scratch = staged.device(scratch);

  staged.upload();
  launch<assist_kernel<F>>(config, job);
  const assist_output<F>& output = *staged.download(results);
  sumcheck_proof<F> proof = output.log.proof(2 * job.bits);
  transcript = challenger<F>(output.transcript);
  return proof;
}

}  // namespace

sumcheck_proof<koala_bear> run_assist(const assist_problem<koala_bear>& problem, challenger<koala_bear>& transcript,
                                      workspace& memory, stream_view stream, launch_shape shape) {
  return prove(problem, transcript, memory, stream, shape);
}

sumcheck_proof<baby_bear> run_assist(const assist_problem<baby_bear>& problem, challenger<baby_bear>& transcript,
                                     workspace& memory, stream_view stream, launch_shape shape) {
  return prove(problem, transcript, memory, stream, shape);
}

}  // namespace lockstep::jagged::detail
