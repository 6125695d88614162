#include <sys/resource.h>
#include <unistd.h>

#include <numeric>

#include <lockstep/lockstep.hpp>

#include "plain_reduction.hpp"
#include "proving.hpp"
#include "support/errors.hpp"

using namespace lockstep;
using namespace lockstep::jagged;
using jagged::detail::reduction_tuning;

namespace {

const std::vector<reduction_tuning> every_block_length{{}, {{}, 5}, {{}, 6}, {{}, 7}, {{}, 8}, {{}, 5, true}};
constexpr const char* small_answers[]{"area-16",  "area-37-no-padding", "area-65536",   "area-2p22",
                                      "long-row", "two-rounds",         "bb-two-rounds"};
constexpr const char* shard_answers[]{"recursion-shard", "core-shard"};

template <class F>
struct sample_reduction {
  reduction_problem<F> problem;
  std::vector<F> values;
  buffer<F> data;
  challenger<F> before;

  sample_reduction(std::mt19937_64& random, const heights& columns, std::size_t spare_row_bits = 0)
      : problem{columns,
                random_elements<F>(random, std::bit_width(std::ranges::max(columns) - 1) + spare_row_bits),
                {}},
        values(std::reduce(columns.begin(), columns.end())),
        before(used_challenger<F>(random)) {
    for (F& value : values) value = random_base<F>(random);
    take_values();
  }

  void take_values() {
    data = buffer<F>(values);
    problem.column_claims = plain::claims(problem.heights, problem.z_row, values);
  }

  [[nodiscard]] std::span<const F> dense() const { return {data.data(), data.size()}; }

  /// Also holds the stacked evaluations to their definition.
  reduced_claim<F> reduce_and_stack(challenger_ref<F> transcript, workspace& memory, std::size_t log_height,
                                    reduction_tuning tuning = {}) const {
    buffer<extension<F>> stacked(((values.size() - 1) >> log_height) + 1);
    const stacking<F> request{static_cast<unsigned>(log_height), {stacked.data(), stacked.size()}};
    reduced_claim<F> claim = jagged::detail::reduce_tuned(problem, dense(), transcript, memory, {}, request, tuning);
    const point<F>& z = claim.reduction.point;
    const auto weights = plain::eq_weights(point<F>(z.end() - log_height, z.end()), values.size());
    std::vector<extension<F>> expected(stacked.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      expected[i >> log_height] = expected[i >> log_height] + weights[i % (1U << log_height)] * values[i];
    }
    BOOST_CHECK_MESSAGE(stacked.to_host() == expected, "the stacks of 2^" << log_height);
    return claim;
  }

  void check(const std::vector<reduction_tuning>& tunings = every_block_length) const {
    static workspace memory;  // What one problem leaves in it must not show in the next.
    BOOST_CHECK(column_claims(problem.heights, problem.z_row, dense(), memory) == problem.column_claims);
    challenger<F> expected_after = before;
    const reduced_claim<F> expected = plain::reduce(problem, values, expected_after);
    std::mt19937_64 random(values.size());
    for (const reduction_tuning tuning : tunings) {
      BOOST_TEST_CONTEXT("shape " << tuning.shape.blocks << " x " << tuning.shape.threads << ", blocks of 2^"
                                  << tuning.low_bits << (tuning.summed_edges ? ", edges summed" : "")) {
        const auto prove = [&](challenger_ref<F> transcript) {
          return reduce_and_stack(transcript, memory, random() % (expected.reduction.point.size() + 1), tuning);
        };
        check_both_ways(before, prove, expected, expected_after);
      }
    }
    BOOST_CHECK(data.to_host() == values);
  }
};

std::string stem_of(const char* name) { return data_folder() / "reduce" / name; }

}  // namespace

BOOST_AUTO_TEST_SUITE(reduction)

BOOST_AUTO_TEST_CASE(the_small_known_answers_are_reproduced) {
  workspace memory;
  for (const char* name : small_answers) reproduce(stem_of(name), memory);
}

BOOST_AUTO_TEST_CASE(the_shards_are_reproduced, *boost::unit_test::disabled()) {
  workspace memory;
  for (const char* name : shard_answers) reproduce(stem_of(name), memory);
}

BOOST_AUTO_TEST_CASE(the_number_of_threads_changes_nothing) {
  workspace memory;
  for (const int threads : {1, 3, 8}) {
    const thread_count scope(threads);
    reproduce(stem_of("area-65536"), memory);
  }
}

BOOST_AUTO_TEST_CASE(the_padding_rule_gives_the_columns_of_the_known_answers) {
  int layouts = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_folder() / "reduce")) {
    const auto known = nlohmann::json::parse(std::ifstream(file.path()));
    if (!known.contains("layout")) continue;
    std::vector<std::vector<table_shape>> rounds;
    for (const auto& round : known["layout"]["rounds"]) {
      rounds.emplace_back();
      for (const auto& table : round) rounds.back().push_back({table[0], table[1]});
    }
    BOOST_CHECK_MESSAGE(lay_out(rounds, known["layout"]["log_stacking_height"], known["z_row"].size()) ==
                            (column_layout{known["heights"], known["padding_columns"]}),
                        file.path());
    ++layouts;
  }
  BOOST_CHECK_EQUAL(layouts, 9);
  BOOST_CHECK(lay_out({{}, {{4, 2}}, {{0, 1}, {3, 1}}}, 3, 2) ==
              (column_layout{{4, 4, 4, 4, 0, 0, 3, 4, 1}, {0, 1, 4, 7, 8}}));
  BOOST_CHECK(mentions(error_from([] { lay_out({{{5, 1}}}, 3, 2); }), "height of 5"));
  BOOST_CHECK(mentions(error_from([] { lay_out({{{1 << 22, 129}}}, 3, 22); }), "2^29"));
  BOOST_CHECK(mentions(error_from([] { lay_out({{{0, ~0ULL}}}, 3, 22); }), "columns"));
  BOOST_CHECK(mentions(error_from([] { lay_out({{}}, 29, 0); }), "columns"));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(random_tables_match_the_plain_prover, F, fields) {
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 12; ++trial) {
    BOOST_TEST_CONTEXT("trial " << trial) {
      const unsigned row_bits = 1 + trial;
      std::vector<std::vector<table_shape>> rounds(1 + trial % 3);
      for (auto& round : rounds) {
        for (const std::uint64_t rows : ragged(random, random() % 4, 1U << row_bits)) {
          round.push_back({trial % 2 == 0 ? rows : rows / 32 * 32, random() % 4});
        }
      }
      const column_layout layout = lay_out(rounds, static_cast<unsigned>(1 + random() % row_bits), row_bits);
      sample_reduction<F> sample(random, layout.heights, trial % 4);
      for (const std::size_t column : layout.padding_columns) {
        const auto start = std::reduce(layout.heights.begin(), layout.heights.begin() + column);
        std::fill_n(sample.values.begin() + start, layout.heights[column], F{});
      }
      sample.take_values();
      sample.check();
    }
  }
}

BOOST_AUTO_TEST_CASE(areas_around_powers_of_two_match_the_plain_prover) {
  std::mt19937_64 random(12);
  for (const unsigned m : {1, 2, 3, 5, 6, 7, 8, 9, 12}) {
    for (std::uint64_t area = std::max(2, (1 << m) - 1); area <= (1U << m) + 1; ++area) {
      BOOST_TEST_CONTEXT("area " << area) {
        const std::uint64_t first = random() % (area + 1);
        sample_reduction<koala_bear>(random, {first, area - first}).check();
      }
    }
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(odd_layouts_match_the_plain_prover, F, fields) {
  std::mt19937_64 random(13);
  sample_reduction<F>(random, {2}).check();
  sample_reduction<F>(random, {1, 1}).check();
  sample_reduction<F>(random, {0, 0, 1031, 0, 0, 1, 2047, 0}, 200).check();
  sample_reduction<F>(random, ragged(random, 3000, 5)).check();
  sample_reduction<F>(random, {3, 70001}).check();
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_largest_words_overflow_no_delayed_sum, F, fields) {
  std::mt19937_64 random(14);
  for (const F largest : {F{} - F::one(), F::from_montgomery(F::modulus - 1)}) {
    sample_reduction<F> sample(random, {9001, 8192});
    std::ranges::fill(sample.values, largest);
    sample.take_values();
    sample.check();
  }
}

BOOST_AUTO_TEST_CASE(any_launch_shape_gives_the_same_proof) {
  std::mt19937_64 random(15);
  const thread_count scope(3);
  sample_reduction<koala_bear>(random, {1500, 7, 0, 31000, 33, 999})
      .check({{{3, 128}, 5}, {{2, 256}, 8}, {{1, 32}, 6}, {{2, 64}, 5, true}});
}

BOOST_AUTO_TEST_CASE(host_loops_take_blocks_of_less_than_a_warp) {
  std::mt19937_64 random(15);
  const thread_count scope(3);
  const use_variant on_cpu(current_backend() == backend::cpu ? current_variant() : variant::baseline);
  sample_reduction<koala_bear>(random, {1500, 7, 0, 31000, 33, 999})
      .check({{{3, 1}, 7}, {{2, 3}, 5}, {{2, 3}, 5, true}});
}

BOOST_AUTO_TEST_CASE(every_stacking_height_gives_the_folded_data) {
  std::mt19937_64 random(20);
  const thread_count scope(3);
  sample_reduction<koala_bear> sample(random, {150001, 77, 120000});
  workspace memory;
  for (unsigned log_height = 0; log_height <= 19; ++log_height) {
    sample.reduce_and_stack(sample.before, memory, log_height, {{3, 32}, 6});
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(another_challenger_gets_the_plain_provers_proof, F, fields) {
  std::mt19937_64 random(21);
  const sample_reduction<F> known(random, ragged(random, 9, 3000));
  workspace memory;
  std::array<other_challenger<F>, 3> own;
  const reduction_proof<F> proof = prove_reduction(known.problem, known.dense(), own[0], memory);
  const auto [z_col, record, dense_value, jagged_value] = plain::reduce(known.problem, known.values, own[1]);
  const auto assist = plain::prove<F>({known.problem.heights, known.problem.z_row, z_col, record.point}, own[1]);
  BOOST_CHECK(proof == (reduction_proof<F>{z_col, record, dense_value, assist}) && assist.claimed_sum == jagged_value);
  BOOST_CHECK(verify_reduction(known.problem, proof, own[2]) == dense_value);
}

BOOST_AUTO_TEST_CASE(many_short_columns_match_the_plain_prover) {
  std::mt19937_64 random(22);
  const thread_count scope(3);
  sample_reduction<koala_bear>(random, heights(20001, 1)).check({{}});
  heights mixed = ragged(random, 700, 250);
  mixed[300] = 20000;
  sample_reduction<baby_bear>(random, mixed).check({{}});
}

BOOST_AUTO_TEST_CASE(scratch_memory_is_at_most_twice_the_data) {
  std::mt19937_64 random(23);
  const auto check = [](const heights& columns) {
    const std::size_t data = 4 * std::reduce(columns.begin(), columns.end());
    const std::size_t bytes = reduction_scratch_bytes<koala_bear>(columns);
    BOOST_CHECK_MESSAGE(bytes <= 2 * data + 4 * std::ranges::count(columns, 0) + (256 << 10),
                        bytes << " bytes for " << data << " in " << columns.size() << " columns");
  };
  for (std::uint64_t rows = 1; rows < 20000; rows += 1 + rows / 4) {
    for (const std::uint64_t area : {1 << 15, 1 << 20}) {
      check(heights(area / rows, rows));
      heights mixed = ragged(random, area / rows, rows);
      mixed[0] = area >> random() % 8;
      check(mixed);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_verifier_notices_every_changed_value) {
  using F = baby_bear;
  std::mt19937_64 random(16);
  sample_reduction<F> known(random, {3, 0, 6});
  challenger<F> proved = known.before;
  workspace memory;
  const stream own;
  reduction_proof<F> proof = prove_reduction(known.problem, known.dense(), proved, memory, own);
  challenger<F> transcript = known.before;
  BOOST_CHECK(verify_reduction(known.problem, proof, transcript) == proof.dense_value && transcript == proved);

  const auto check_rejected = [&] {
    transcript = known.before;
    BOOST_CHECK(error_from([&] { (void)verify_reduction(known.problem, proof, transcript); }).code() == errc::rejected);
    BOOST_CHECK(transcript == known.before);
  };
  std::vector<extension<F>*> values{&proof.dense_value};
  for (auto* record : {&proof.reduction, &proof.assist}) {
    values.insert(values.end(), {&record->claimed_sum, &record->final_value, &record->point[1]});
    for (auto& g : record->round_polynomials) values.insert(values.end(), {g.data(), &g[1], &g[2]});
  }
  for (auto* z : {&proof.z_col, &known.problem.z_row, &known.problem.column_claims}) {
    for (extension<F>& coordinate : *z) values.push_back(&coordinate);
  }
  for (extension<F>* value : values) {
    F& part = value->c[random() % 4];
    part = part + F::one();
    check_rejected();
    part = part - F::one();
  }
  known.problem.heights = {3, 1, 5};
  check_rejected();
  known.problem.heights = {3, 0, 6};
  proof.z_col.pop_back();
  check_rejected();
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_and_leaves_the_transcript) {
  using F = koala_bear;
  std::mt19937_64 random(17);
  const sample_reduction<F> good(random, {4, 8});
  const auto refused = [&](const char* cause, const reduction_problem<F>& problem, std::span<const F> dense) {
    challenger<F> transcript = good.before;
    workspace memory;
    const error failure = error_from([&] { prove_reduction(problem, dense, transcript, memory); });
    BOOST_CHECK_MESSAGE(failure.code() == errc::bad_input && mentions(failure, cause), failure.what());
    BOOST_CHECK(transcript == good.before);
  };
  const auto& [columns, z_row, claims] = good.problem;
  refused("below 2", {{1, 0}, z_row, claims}, good.dense().first(1));
  refused("limit of 2^29", {{max_dense_area, 1}, point<F>(29), claims}, good.dense());
  refused("height of 9", {{3, 9}, z_row, claims}, good.dense());
  refused("1 claims for 2 columns", {columns, z_row, {claims[0]}}, good.dense());
  refused("11 elements", good.problem, good.dense().first(11));
  refused("aligned", {{3, 8}, z_row, claims}, good.dense().subspan(1));
  refused("do not match the data", {columns, z_row, {claims[1], claims[0]}}, good.dense());
  if (current_backend() == backend::cuda) refused("cannot read", good.problem, good.values);

  buffer<extension<F>> room(3);
  const auto stacking_refused = [&](const char* cause, stacking<F> stacked) {
    challenger<F> transcript;
    workspace memory;
    BOOST_CHECK(
        mentions(error_from([&] { reduce(good.problem, good.dense(), transcript, memory, {}, stacked); }), cause));
  };
  stacking_refused("5 is above the reduction's 4 rounds", {5, {room.data(), 1}});
  stacking_refused("room for 3, but the data has 2 stacks", {3, {room.data(), 3}});
  stacking_refused("overlap", {4, {reinterpret_cast<extension<F>*>(const_cast<F*>(good.data.data())) + 2, 1}});
}

// It takes all of a GPU's memory, so it runs alone.
BOOST_AUTO_TEST_CASE(a_smaller_call_works_after_memory_ran_out, *boost::unit_test::disabled()) {
  using F = koala_bear;
  std::mt19937_64 random(18);
  const sample_reduction<F> small(random, {40, 77});
  // The assist of so many columns needs 200 MiB.
  const reduction_problem<F> large{heights(1 << 17, 64), point<F>(6), point<F>(1 << 17)};
  buffer<F> zeros(1 << 23);
  zeros.zero();
  workspace memory;
  challenger<F> transcript = small.before;
  const reduction_proof<F> expected = prove_reduction(small.problem, small.dense(), transcript, memory);

  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  std::vector<buffer<std::byte>> ballast;
  if (current_backend() == backend::cuda) {
    for (const std::size_t bytes : {std::size_t{4} << 30, std::size_t{128} << 20}) {
      error_from([&] {
        while (true) ballast.emplace_back(bytes);
      });
    }
  } else {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit tight{pages * getpagesize() + (128 << 20), usual.rlim_max};
    setrlimit(RLIMIT_AS, &tight);
  }
  transcript = small.before;
  const error failure = error_from([&] { prove_reduction(large, {zeros.data(), zeros.size()}, transcript, memory); });
  ballast.clear();
  const reduction_proof<F> again = prove_reduction(small.problem, small.dense(), transcript, memory);
  setrlimit(RLIMIT_AS, &usual);
  BOOST_CHECK_MESSAGE(failure.code().category() == cuda_category() && mentions(failure, " bytes"), failure.what());
  BOOST_CHECK(again == expected);
}

BOOST_AUTO_TEST_CASE(the_floor_reads_every_word) {
  std::mt19937_64 random(19);
  workspace memory;
  for (const std::size_t count : {1, 127, 128, 100003}) {
    std::vector<std::uint32_t> words(count);
    for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random());
    const buffer<std::uint32_t> data(words);
    BOOST_CHECK_EQUAL(jagged::detail::read_once({data.data(), count}, memory), std::reduce(words.begin(), words.end()));
  }
}

BOOST_AUTO_TEST_SUITE_END()
