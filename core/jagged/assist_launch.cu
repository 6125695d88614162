// Lays out an assist's memory, and runs its kernel: one copy in, one launch, and one copy out.
#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/multilinear.hpp>

#include "assist_kernel.hpp"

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
    (state < 2 ? input.tail.not_less : input.tail.less)[state % 2] =
        machine::evaluate<jagged_machine>(zero_prefix_sums, tail, state);
  }
}

template <class F>
void fill_column_point(const point<F>& z_col, unsigned column_bits, assist_input<F>& input) {
  input.column_scale = extension<F>::one();
  for (unsigned bit = 0; bit < z_col.size(); ++bit) {
    if (bit < column_bits) {
      input.z_col[bit] = coordinate(z_col, bit);
    } else {
      input.column_scale = input.column_scale * (extension<F>::one() - coordinate(z_col, bit));
    }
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

/// Hands out offsets in one allocation.
class offsets {
 public:
  std::size_t take(std::size_t bytes) { return std::exchange(end_, (end_ + bytes + 255) / 256 * 256); }
  [[nodiscard]] std::size_t end() const { return end_; }

 private:
  std::size_t end_ = 0;
};

template <class F>
sumcheck_proof<F> read_proof(const assist_output<F>& output, unsigned rounds) {
  sumcheck_proof<F> proof;
  proof.round_polynomials.resize(rounds);
  proof.point.resize(rounds);
  for (unsigned round = 0; round < rounds; ++round) {
    for (unsigned k = 0; k < 12; ++k)
      proof.round_polynomials[round][k / 4].c[k % 4] = output.rounds[round].coefficients[k];
    proof.point[rounds - 1 - round] = output.rounds[round].challenge;
  }
  proof.claimed_sum = proof.round_polynomials[0][0] + value_at(proof.round_polynomials[0], extension<F>::one());
  proof.final_value = value_at(proof.round_polynomials.back(), proof.point[0]);
  return proof;
}

template <class F>
sumcheck_proof<F> prove(const assist_problem<F>& problem, challenger<F>& transcript, workspace& memory,
                        stream_view stream, launch_shape shape) {
  using job_type = assist_job<F>;
  constexpr backend here = lockstep::detail::this_backend;
  const std::uint64_t area = std::reduce(problem.heights.begin(), problem.heights.end());
  const auto all_layers = static_cast<unsigned>(std::max(problem.z_row.size(), problem.z_index.size()) + 1);
  job_type job{};
  job.columns = static_cast<unsigned>(problem.heights.size());
  job.column_bits = static_cast<unsigned>(std::bit_width(job.columns - 1));
  job.bits = static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(area, 1) - 1)) + 1;
  job.layers = std::min(job.bits, all_layers);
  const std::size_t packs = packs_for(job.columns);
  job.slot_stride = (packs + 7) / 16 * 16 + 8;  // Aligned, and no power of two, which would crowd one cache set.

  launch_config config =
      shape.blocks == 0 ? resident<assist_kernel<F>>(packs) : launch_config{shape.blocks, shape.threads};
  config.stream = stream;
  config.cooperative = true;

  // The staging memory mirrors the device's up to the scratch. What the kernel reads comes first.
  const std::size_t starts = packs * pack_width + 1;
  const unsigned start_halves = (job.bits + 31) / 32;
  const std::size_t cell_bytes =
      lockstep::detail::grid_total_cells(config.grid.x, 2 * job.bits) * sizeof *job.sum_cells;
  const std::size_t slots = job_type::line_slots + job_type::prefix_slots + job_type::slots_for_layer * job.layers;
  offsets layout;
  const std::size_t input_at = layout.take(sizeof(assist_input<F>));
  const std::size_t starts_at = layout.take(start_halves * starts * sizeof(std::uint32_t));
  const std::size_t cells_at = layout.take(cell_bytes);
  const std::size_t output_at = layout.take(sizeof(assist_output<F>));
  const std::size_t scratch_at = layout.take(slots * job.slot_stride * sizeof *job.scratch);
  std::byte* const device = workspace_access::device(memory).reserve(here, layout.end());
  std::byte* const staging = workspace_access::staging(memory).reserve(here, scratch_at);

  auto& input = *new (staging + input_at) assist_input<F>{};
  input.transcript = transcript.state();
  fill_layers(problem, {0, job.layers}, {job.layers, all_layers}, input);
  fill_column_point(problem.z_col, job.column_bits, input);
  for (unsigned half = 0; half < start_halves; ++half) {
    fill_starts(problem.heights, 32 * half, reinterpret_cast<std::uint32_t*>(staging + starts_at) + half * starts,
                starts);
    job.start_words[half] = reinterpret_cast<const std::uint32_t*>(device + starts_at) + half * starts;
  }
  std::memset(staging + cells_at, 0, scratch_at - cells_at);
  job.input = reinterpret_cast<const assist_input<F>*>(device + input_at);
  job.sum_cells = reinterpret_cast<unsigned long long*>(device + cells_at);
  job.output = reinterpret_cast<assist_output<F>*>(device + output_at);
  job.scratch = reinterpret_cast<typename job_type::element*>(device + scratch_at);

  const auto where = std::source_location::current();
  void* const queue = stream.handle(here);
  const auto copy = [&](void* to, const void* from, std::size_t bytes) {
    lockstep::detail::check(here, lockstep::detail::api_of(here).copy(to, from, bytes, queue), "a copy", where);
  };
  copy(device, staging, scratch_at);
  launch<assist_kernel<F>>(config, job);
  copy(staging + output_at, job.output, sizeof(assist_output<F>));
  lockstep::detail::synchronize(here, queue, where);

  const auto& output = *reinterpret_cast<const assist_output<F>*>(staging + output_at);
  sumcheck_proof<F> proof = read_proof(output, 2 * job.bits);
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
