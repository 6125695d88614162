// Lays out a reduction's memory, and queues its kernels: one copy in, about ten launches, and one copy out.
#include <bit>

#include "column_claims.hpp"
#include "first_pass.hpp"
#include "product_rounds.hpp"
#include "second_pass.hpp"

namespace lockstep::jagged::detail {
namespace {

/// One block runs this many rounds at the end, which saves their exchanges between blocks.
constexpr unsigned closing_rounds = 10;
/// With fewer entries than this for each thread, a round is quicker with fewer threads.
constexpr unsigned entries_for_thread = 8;

template <class F>
struct reduction_input {
  low_coordinates<F> z_row;
  low_coordinates<F> z_col;
};

template <class F>
struct reduction_output {
  challenger_state<F> transcripts[4];  ///< Before each launch of rounds, and after the last.
  round_log<F, max_reduction_rounds> log;
  std::uint32_t last_entries[2][4];  ///< Of the data and of the weights, when all is bound.
};

template <class F>
class staged_factors {
 public:
  staged_factors(staging& memory, std::size_t count) : data_(memory, count), weights_(memory, count) {}

  [[nodiscard]] factors<F> in(const staging& memory) const { return {data_.in(memory), weights_.in(memory)}; }

 private:
  staged_planes<F> data_;
  staged_planes<F> weights_;
};

/// One launch of `product_rounds`.
template <class F>
struct round_stage {
  product_job<F> job{};
  launch_config config;
  staging::array<unsigned long long> cells;

  round_stage(staging& memory, std::size_t entries, unsigned first_round, unsigned end_round, launch_shape shape,
              stream_view stream)
      : config(shaped<product_rounds<F>>(shape, packs_for(entries / entries_for_thread), stream)) {
    job.entries = static_cast<unsigned>(entries);
    job.first_round = first_round;
    job.rounds = end_round - first_round;
    config.grid.x = std::min(config.grid.x, job.grains());
    config.cooperative = true;
    cells = memory.mirror<unsigned long long>(lockstep::detail::grid_total_cells(config.grid.x, job.rounds));
  }

  [[nodiscard]] std::size_t padded_entries() const { return std::size_t{job.grains()} * job.grain(); }
  [[nodiscard]] std::size_t entries_after() const { return ((job.entries - 1) >> job.rounds) + 1; }
};

template <class F>
void prove(const dense_columns<F>& input, challenger<F>& transcript, reduction_proof<F>& proof,
           reduction_tuning tuning) {
  const launch_shape shape = tuning.shape;
  const stream_view stream = input.stream;
  reduction_job<F> job{};
  job.dense = reinterpret_cast<const std::uint32_t*>(input.dense.data());
  job.area = static_cast<unsigned>(input.dense.size());
  job.low_bits = tuning.low_bits != 0 ? tuning.low_bits : best_low_bits(input.heights);
  const unsigned strips = strips_of(job.low_bits);
  const launch_config gathering =
      shaped<gather_segments<F>>(shape, std::size_t{job.area >> job.low_bits} * strips / 16, stream);
  const reduction_plan plan =
      plan_reduction(input.heights, job.low_bits, std::max(1U, gathering.grid.x * gathering.block.x / strips));
  job.segment_count = static_cast<unsigned>(plan.segments.size());
  job.edge_count = static_cast<unsigned>(plan.edges.size());
  job.shares = static_cast<unsigned>(plan.share_starts.size() - 1);

  // The pairs' rounds, then the blocks' on all of the grid, then on one block. The last two may have no rounds.
  const auto rounds = static_cast<unsigned>(std::bit_width(job.area - 1));
  const unsigned pair_rounds = std::min(rounds, job.low_bits);
  const unsigned wide_end = std::max(pair_rounds + closing_rounds, rounds) - closing_rounds;
  const std::size_t blocks = ((job.area - 1) >> job.low_bits) + 1;
  staging memory(stream);
  round_stage<F> head(memory, plan.pairs() << pair_rounds, 0, pair_rounds, shape, stream);
  round_stage<F> wide(memory, blocks, pair_rounds, wide_end, shape, stream);
  round_stage<F> closing(memory, wide.entries_after(), wide_end, rounds, shape, stream);

  const auto points = memory.mirror<reduction_input<F>>();
  const auto starts = memory.mirror<std::uint32_t>(plan.starts.size());
  const auto segments = memory.mirror<segment>(plan.segments.size());
  const auto edges = memory.mirror<edge>(plan.edges.size());
  const auto share_starts = memory.mirror<std::uint32_t>(plan.share_starts.size());
  const auto output = memory.mirror<reduction_output<F>>();
  const row_tables<F> rows(memory, input.heights, job.low_bits);
  const staged_table<F> columns(memory, static_cast<unsigned>(proof.z_col.size()),
                                static_cast<unsigned>(input.heights.size()), 0);
  const staged_table<F> challenges(memory, job.low_bits, job.block_words(), 0);
  const std::size_t longest =
      std::max({plan.pairs() << job.low_bits, head.padded_entries(), wide.padded_entries(), closing.padded_entries()});
  const staged_factors<F> vectors(memory, longest);
  const staged_factors<F> spare(memory, longest / 2);
  const staged_factors<F> folded(memory, std::max(head.entries_after(), closing.padded_entries()));
  memory.reserve(input.memory);

  memory.host(points)->z_row.assign(input.z_row);
  memory.host(points)->z_col.assign(proof.z_col);
  std::ranges::copy(plan.starts, memory.host(starts));
  std::ranges::copy(plan.segments, memory.host(segments));
  std::ranges::copy(plan.edges, memory.host(edges));
  std::ranges::copy(plan.share_starts, memory.host(share_starts));
  memory.host(output)->transcripts[0] = transcript.state();
  memory.upload();

  reduction_output<F>* const results = memory.device(output);
  const eq_table<F> challenge_table = challenges.in(memory, results->log.challenges);
  job.starts = memory.device(starts);
  job.segments = memory.device(segments);
  job.edges = memory.device(edges);
  job.share_starts = memory.device(share_starts);
  job.low = rows.low(memory, &memory.device(points)->z_row);
  job.high = rows.high(memory, &memory.device(points)->z_row, input.z_row);
  job.columns = columns.in(memory, memory.device(points)->z_col.by_bit);
  job.pairs = job.blocks = vectors.in(memory);
  job.folded_pairs = folded.in(memory);
  job.fold_weights = challenge_table.entries;

  unsigned stages = 0;
  const auto run_rounds = [&](round_stage<F>& stage, factors<F> from) {
    const bool last = stage.job.first_round + stage.job.rounds == rounds;
    stage.job.vectors = from;
    stage.job.spare = spare.in(memory);
    stage.job.out = last ? factors<F>{{results->last_entries[0], 1}, {results->last_entries[1], 1}} : folded.in(memory);
    stage.job.before = results->transcripts + stages;
    stage.job.after = results->transcripts + ++stages;
    stage.job.log = &results->log;
    stage.job.sum_cells = memory.device(stage.cells);
    launch<product_rounds<F>>(stage.config, stage.job);
  };

  fill<F>({{job.low, job.high, job.columns}}, shape, stream);
  launch<gather_segments<F>>(gathering, job);
  launch<gather_edges<F>>(shaped<gather_edges<F>>(shape, plan.edges.size() << job.low_bits, stream), job);
  run_rounds(head, job.pairs);
  if (rounds > pair_rounds) {
    fill<F>({{challenge_table}}, shape, stream);
    launch<fold_data<F>>(shaped<fold_data<F>>(shape, fold_data_items(job.area >> job.low_bits), stream), job);
    launch<fold_weights<F>>(shaped<fold_weights<F>>(shape, plan.pairs() * strips, stream), job);
    if (wide.job.rounds != 0) run_rounds(wide, job.blocks);
    run_rounds(closing, wide.job.rounds != 0 ? folded.in(memory) : job.blocks);
  }

  const reduction_output<F>& found = *memory.download(output);
  proof.reduction = found.log.proof(rounds);
  for (unsigned k = 0; k < 4; ++k) proof.dense_value.c[k] = F::from_montgomery(found.last_entries[0][k]);
  transcript = challenger<F>(found.transcripts[stages]);
}

}  // namespace

void run_reduction(const dense_columns<koala_bear>& input, challenger<koala_bear>& transcript,
                   reduction_proof<koala_bear>& proof, reduction_tuning tuning) {
  prove(input, transcript, proof, tuning);
}

void run_reduction(const dense_columns<baby_bear>& input, challenger<baby_bear>& transcript,
                   reduction_proof<baby_bear>& proof, reduction_tuning tuning) {
  prove(input, transcript, proof, tuning);
}

std::vector<extension<koala_bear>> run_column_claims(const dense_columns<koala_bear>& input) {
  return find_column_claims(input);
}

std::vector<extension<baby_bear>> run_column_claims(const dense_columns<baby_bear>& input) {
  return find_column_claims(input);
}

}  // namespace lockstep::jagged::detail
