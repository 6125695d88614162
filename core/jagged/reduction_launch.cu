// Lays out a reduction's memory, and queues its kernels: one copy in, and about ten launches.
#include <bit>

#include <lockstep/machine/state_machine.hpp>

#include "../sumcheck/round_driver.hpp"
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
class staged_factors {
 public:
  staged_factors(staging& memory, std::size_t count) : data_(memory, count), weights_(memory, count) {}

  [[nodiscard]] factors<F> in(const staging& memory) const { return {data_.in(memory), weights_.in(memory)}; }

 private:
  staged_planes<F> data_;
  staged_planes<F> weights_;
};

/// A stage of `product_rounds`.
template <class F>
struct product_stage {
  product_job<F> job{};
  round_stage rounds{};

  product_stage(round_driver<F>& driver, std::size_t entries, unsigned first, unsigned end, launch_shape shape,
                stream_view stream) {
    job.entries = static_cast<unsigned>(entries);
    job.rounds = end - first;
    launch_config config = shaped<product_rounds<F>>(shape, packs_for(entries / entries_for_thread), stream);
    config.grid.x = std::min(config.grid.x, job.grains());
    rounds = driver.stage(first, end, config);
  }

  [[nodiscard]] std::size_t padded_entries() const { return std::size_t{job.grains()} * job.grain(); }
  [[nodiscard]] std::size_t entries_after() const { return ((job.entries - 1) >> job.rounds) + 1; }
};

template <class F>
class reduction_prover {
 public:
  reduction_prover(const std::vector<std::uint64_t>& heights, stream_view stream, reduction_tuning tuning)
      : shape_(tuning.shape),
        stream_(stream),
        tallest_(std::ranges::max(heights)),
        plan_(plan_reduction(heights, widths(), tuning.low_bits, tuning.summed_edges)) {}

  [[nodiscard]] std::size_t bytes() const { return memory_.device_bytes(); }

  reduced_claim<F> prove(const reduction_call<F>& call) {
    memory_.reserve(call.columns.memory);
    reduced_claim<F> result;
    result.z_col = sample_z_col(call.columns.heights.size(), call.transcript);
    const reduction_job<F> job = stage_input(call.columns, result.z_col);
    driver_.start(call.transcript);

    first_pass(job);
    run(head_, job.pairs, call);
    if (rounds_ > pair_rounds_) {
      second_pass(job);
      for (product_stage<F>* stage : {&wide_, &closing_}) {
        // The pairs' entries are no blocks, so only these stages can give the stacked evaluations.
        if (call.stacked && machine::range{stage->rounds.first, stage->rounds.end}.contains(call.stacked->log_height)) {
          stage->job.stacked = call.stacked->evaluations.data();
          stage->job.stacked_round = call.stacked->log_height - stage->rounds.first;
        }
      }
      if (wide_.job.rounds != 0) run(wide_, job.blocks, call);
      run(closing_, wide_.job.rounds != 0 ? folded_.in(memory_) : job.blocks, call);
    }
    if (call.stacked) stack_outside_the_stages(*call.stacked, call.columns.dense);

    call.meanwhile(result.z_col);
    result.reduction = driver_.finish(call.transcript);
    result.dense_value = memory_.host(values_)[0];
    result.jagged_value = memory_.host(values_)[1];
    return result;
  }

 private:
  [[nodiscard]] plan_widths widths() const {
    constexpr std::size_t plenty = std::size_t{1} << 30;
    const launch_config gathering = shaped<gather_segments<F>>(shape_, plenty, stream_);
    return {std::size_t{gathering.grid.x} * gathering.block.x, lockstep::detail::strip_words,
            shaped<sum_edges<F>>(shape_, plenty, stream_).grid.x};
  }

  template <class T>
  [[nodiscard]] const T* staged(const std::vector<T>& values, staging::array<T> array) const {
    std::ranges::copy(values, memory_.host(array));
    return memory_.device(array);
  }

  [[nodiscard]] reduction_job<F> stage_input(const dense_columns<F>& input, const point<F>& z_col) const {
    memory_.host(points_)->z_row.assign(input.z_row);
    memory_.host(points_)->z_col.assign(z_col);
    const reduction_input<F>* const points = memory_.device(points_);
    reduction_job<F> job{};
    job.dense = reinterpret_cast<const std::uint32_t*>(input.dense.data());
    job.starts = staged(plan_.starts, starts_);
    job.segments = staged(plan_.segments, segments_);
    job.edges = staged(plan_.edges, edges_);
    job.share_starts = staged(plan_.share_starts, share_starts_);
    job.area = area_;
    job.low_bits = plan_.low_bits;
    job.segment_count = static_cast<unsigned>(plan_.segments.size());
    job.segment_pairs = plan_.segment_pairs;
    job.edge_count = static_cast<unsigned>(plan_.edges.size());
    job.shares = static_cast<unsigned>(plan_.share_starts.size() - 1);
    job.low = rows_.low.in(memory_, points->z_row.by_bit);
    job.high = rows_.high.in(memory_, &points->z_row, input.z_row);
    job.periods = periods_.in(memory_, &points->z_row, input.z_row);
    for (unsigned phase = 0; phase < 1U << period_bits; ++phase) {
      job.phases[phase] = eq(phase, input.z_row, job.low_bits, job.low_bits + period_bits);
    }
    job.low_columns = columns_.low.in(memory_, points->z_col.by_bit);
    job.high_columns = columns_.high.in(memory_, &points->z_col, z_col);
    job.pairs = job.blocks = vectors_.in(memory_);
    job.folded_pairs = folded_.in(memory_);
    job.fold_weights = fold_table().entries;
    return job;
  }

  [[nodiscard]] eq_table<F> fold_table() const { return challenges_.in(memory_, driver_.challenges()); }

  template <auto Kernel>
  void start(std::size_t items, const auto&... arguments) const {
    launch<Kernel>(shaped<Kernel>(shape_, items, stream_), arguments...);
  }

  void first_pass(const reduction_job<F>& job) const {
    fill<F>({{job.low, job.high, job.periods, job.low_columns, job.high_columns}}, shape_, stream_);
    const std::size_t threads = std::size_t{job.shares} * strips_of(job.low_bits);
    // One share is enough work for a CPU's core, which `resident` would not give so few items.
    launch_config gathering = shaped<gather_segments<F>>(shape_, threads * 4, stream_);
    gathering.grid.x = std::min(gathering.grid.x, cover(threads, gathering.block.x).grid.x);
    launch<gather_segments<F>>(gathering, job);
    if (plan_.edge_groups == 0) {
      start<copy_edges<F>>(packs_for(plan_.edges.size() << job.low_bits), job);
    } else {
      launch_config summing = shaped<sum_edges<F>>(shape_, area_, stream_);
      summing.grid.x = plan_.edge_groups;
      launch<sum_edges<F>>(summing, job);
    }
  }

  void second_pass(const reduction_job<F>& job) const {
    fill<F>({{fold_table()}}, shape_, stream_);
    start<fold_weights<F>>(plan_.segments.size() * spreaders_of(job.low_bits) + plan_.edges.size(), job,
                           plan_.edge_groups != 0);
    if (plan_.edge_groups != 0) start<fold_edges<F>>(team_items(job.edge_count), job);
    start<fold_data<F>>(fold_data_items(area_ >> job.low_bits), job);
  }

  void run(product_stage<F>& stage, factors<F> from, const reduction_call<F>& call) {
    auto* const values = reinterpret_cast<std::uint32_t*>(memory_.host(values_));
    stage.job.vectors = from;
    stage.job.spare = spare_.in(memory_);
    stage.job.out = stage.rounds.end == rounds_ ? factors<F>{{values, 1}, {values + 4, 1}} : folded_.in(memory_);
    driver_.template run<product_rounds<F>>(stage.rounds, stage.job, call.transcript);
  }

  void stack_outside_the_stages(const stacking<F>& stacked, std::span<const F> dense) const {
    if (stacked.log_height == rounds_) {
      memory_.copy(stacked.evaluations.data(), memory_.host(values_), sizeof(extension<F>));
    } else if (stacked.log_height < pair_rounds_) {
      start<fold_short_stacks<F>>(stacked.evaluations.size(), dense.data(), area_, driver_.challenges(),
                                  stacked.log_height, stacked.evaluations.data());
    }
  }

  launch_shape shape_;
  stream_view stream_;
  std::uint64_t tallest_;
  reduction_plan plan_;
  unsigned area_ = plan_.starts.back();

  // The pairs' rounds, then the blocks' on all of the grid, then on one block. The last two may have no rounds.
  unsigned rounds_ = static_cast<unsigned>(std::bit_width(area_ - 1));
  unsigned pair_rounds_ = std::min(rounds_, plan_.low_bits);
  unsigned wide_end_ = std::max(pair_rounds_ + closing_rounds, rounds_) - closing_rounds;
  staging memory_{stream_};
  round_driver<F> driver_{memory_, rounds_, false};
  product_stage<F> head_{driver_, plan_.pairs() << pair_rounds_, 0, pair_rounds_, shape_, stream_};
  product_stage<F> wide_{driver_, ((area_ - 1) >> plan_.low_bits) + 1, pair_rounds_, wide_end_, shape_, stream_};
  product_stage<F> closing_{driver_, wide_.entries_after(), wide_end_, rounds_, shape_, stream_};

  staging::array<reduction_input<F>> points_ = memory_.mirror<reduction_input<F>>();
  staging::array<std::uint32_t> starts_ = memory_.mirror<std::uint32_t>(plan_.starts.size());
  staging::array<segment> segments_ = memory_.mirror<segment>(plan_.segments.size());
  staging::array<edge> edges_ = memory_.mirror<edge>(plan_.edges.size());
  staging::array<std::uint32_t> share_starts_ = memory_.mirror<std::uint32_t>(plan_.share_starts.size());
  /// Of the data and of the weights, when all is bound.
  staging::array<extension<F>> values_ = memory_.result<extension<F>>(2);
  split_tables<F> rows_{memory_, tallest_, plan_.low_bits};
  high_table<F> periods_{memory_, tallest_, plan_.low_bits + period_bits};
  split_tables<F> columns_{memory_, plan_.starts.size() - 2, low_column_bits};
  staged_table<F> challenges_{memory_, plan_.low_bits, 1U << plan_.low_bits, 0};
  std::size_t longest_ = std::max(
      {plan_.pairs() << plan_.low_bits, head_.padded_entries(), wide_.padded_entries(), closing_.padded_entries()});
  staged_factors<F> vectors_{memory_, longest_};
  staged_factors<F> spare_{memory_, longest_ / 2};
  staged_factors<F> folded_{memory_, std::max(head_.entries_after(), closing_.padded_entries())};
};

template <class F>
reduced_claim<F> prove(const reduction_call<F>& call) {
  return reduction_prover<F>(call.columns.heights, call.columns.stream, call.tuning).prove(call);
}

template <class F>
std::size_t bytes_for(const std::vector<std::uint64_t>& heights) {
  return std::max(reduction_prover<F>(heights, {}, {}).bytes(), claims_finder<F>(heights, {}).bytes());
}

}  // namespace

reduced_claim<koala_bear> run_reduction(const reduction_call<koala_bear>& call) { return prove(call); }
reduced_claim<baby_bear> run_reduction(const reduction_call<baby_bear>& call) { return prove(call); }

std::size_t reduction_bytes(koala_bear /*field*/, const std::vector<std::uint64_t>& heights) {
  return bytes_for<koala_bear>(heights);
}

std::size_t reduction_bytes(baby_bear /*field*/, const std::vector<std::uint64_t>& heights) {
  return bytes_for<baby_bear>(heights);
}

std::vector<extension<koala_bear>> run_column_claims(const dense_columns<koala_bear>& input) {
  return claims_finder<koala_bear>(input.heights, input.stream).find(input);
}

std::vector<extension<baby_bear>> run_column_claims(const dense_columns<baby_bear>& input) {
  return claims_finder<baby_bear>(input.heights, input.stream).find(input);
}

}  // namespace lockstep::jagged::detail
