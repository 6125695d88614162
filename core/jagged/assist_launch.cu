// Lays out an assist's memory, and runs its kernel: one copy in, and one launch.
#include <algorithm>
#include <bit>
#include <numeric>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/machine/multilinear.hpp>

#include "../sumcheck/round_driver.hpp"
#include "assist_kernel.hpp"
#include "assist_lookahead.hpp"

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
assist_job<F> job_for(const std::vector<std::uint64_t>& heights, unsigned all_layers) {
  const std::uint64_t area = std::reduce(heights.begin(), heights.end());
  assist_job<F> job{};
  job.columns = static_cast<unsigned>(heights.size());
  job.column_bits = static_cast<unsigned>(std::bit_width(job.columns - 1));
  job.bits = static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(area, 1) - 1)) + 1;
  job.layers = std::min(job.bits, all_layers);
  // Aligned, and no power of two, which would crowd one cache set.
  job.slot_stride = (packs_for(job.columns) + 7) / 16 * 16 + 8;
  return job;
}

template <class F>
class assist_prover {
  using job_type = assist_job<F>;

 public:
  assist_prover(const std::vector<std::uint64_t>& heights, unsigned all_layers, stream_view stream, launch_shape shape)
      : job_(job_for<F>(heights, all_layers)),
        all_layers_(all_layers),
        memory_(stream),
        stage_(driver_.stage(0, 2 * job_.bits, shaped<assist_kernel<F>>(shape, packs_for(job_.columns), stream))),
        // In a block of four warps, three have columns.
        ahead_(driver_.stage(0, 2 * job_.bits,
                             shaped<lookahead_kernel<F>>(shape, (packs_for(job_.columns) * 4 + 2) / 3, stream))) {}

  [[nodiscard]] std::size_t bytes() const { return memory_.device_bytes(); }

  sumcheck_proof<F> prove(const assist_problem<F>& problem, challenger_ref<F> transcript, workspace& memory) {
    memory_.reserve(memory);
    assist_input<F>& given = *memory_.host(input_);
    fill_layers(problem, {0, job_.layers}, {job_.layers, all_layers_}, given);
    for (unsigned bit = 0; bit < job_.column_bits; ++bit) given.z_col[bit] = coordinate(problem.z_col, bit);
    given.column_scale = eq(0, problem.z_col, job_.column_bits);
    for (unsigned half = 0; half < start_halves_; ++half) {
      fill_starts(problem.heights, 32 * half, memory_.host(start_words_) + half * starts_, starts_);
      job_.start_words[half] = memory_.device(start_words_) + half * starts_;
    }
    job_.input = memory_.device(input_);
    job_.scratch = memory_.device(scratch_);
    job_.prefixes = memory_.device(prefixes_);

    driver_.start(transcript);
    if (transcript.duplex() != nullptr && can_look_ahead(job_, ahead_.config.grid.x, ahead_.config.block.x)) {
      driver_.template run<lookahead_kernel<F>>(ahead_, job_, transcript);
    } else {
      driver_.template run<assist_kernel<F>>(stage_, job_, transcript);
    }
    return driver_.finish(transcript);
  }

 private:
  job_type job_;
  unsigned all_layers_;
  std::size_t starts_ = packs_for(job_.columns) * pack_width + 1;
  unsigned start_halves_ = (job_.bits + 31) / 32;
  staging memory_;
  round_driver<F> driver_{memory_, 2 * job_.bits, true};
  round_stage stage_;
  round_stage ahead_;
  staging::array<assist_input<F>> input_ = memory_.mirror<assist_input<F>>();
  staging::array<std::uint32_t> start_words_ = memory_.mirror<std::uint32_t>(start_halves_ * starts_);
  staging::array<shared_prefix<F, 1>> prefixes_ = memory_.scratch<shared_prefix<F, 1>>(2);
  staging::array<typename job_type::element> scratch_ = memory_.scratch<typename job_type::element>(
      (job_type::line_slots + job_type::prefix_slots + job_type::slots_for_layer * job_.layers) * job_.slot_stride);
};

template <class F>
sumcheck_proof<F> prove(const assist_problem<F>& problem, challenger_ref<F> transcript, workspace& memory,
                        stream_view stream, launch_shape shape) {
  const auto layers = static_cast<unsigned>(std::max(problem.z_row.size(), problem.z_index.size()) + 1);
  return assist_prover<F>(problem.heights, layers, stream, shape).prove(problem, transcript, memory);
}

}  // namespace

sumcheck_proof<koala_bear> run_assist(const assist_problem<koala_bear>& problem, challenger_ref<koala_bear> transcript,
                                      workspace& memory, stream_view stream, launch_shape shape) {
  return prove(problem, transcript, memory, stream, shape);
}

sumcheck_proof<baby_bear> run_assist(const assist_problem<baby_bear>& problem, challenger_ref<baby_bear> transcript,
                                     workspace& memory, stream_view stream, launch_shape shape) {
  return prove(problem, transcript, memory, stream, shape);
}

std::size_t assist_bytes(koala_bear /*field*/, const std::vector<std::uint64_t>& heights) {
  return assist_prover<koala_bear>(heights, max_bits, {}, {}).bytes();
}

std::size_t assist_bytes(baby_bear /*field*/, const std::vector<std::uint64_t>& heights) {
  return assist_prover<baby_bear>(heights, max_bits, {}, {}).bytes();
}

}  // namespace lockstep::jagged::detail
