#include <thread>

#include <lockstep/lockstep.hpp>

#include "files.hpp"
#include "plain_prover.hpp"
#include "proving.hpp"
#include "support/errors.hpp"

using namespace lockstep;
using namespace lockstep::jagged;

namespace {

template <class F>
struct sample_case {
  assist_problem<F> problem;
  challenger<F> before;

  sample_case(std::mt19937_64& random, const heights& columns, std::size_t row, std::size_t index,
              std::size_t extra_col = 0)
      : problem{columns, random_elements<F>(random, row),
                random_elements<F>(random, std::bit_width(columns.size() - 1) + extra_col),
                random_elements<F>(random, index)},
        before(used_challenger<F>(random)) {}

  void check(const std::vector<jagged::detail::launch_shape>& shapes = {{}}) const {
    challenger<F> expected_after = before;
    const sumcheck_proof<F> expected = plain::prove(problem, expected_after);
    challenger<F> after = before;
    BOOST_CHECK(verify_assist(problem, expected, after) == expected.claimed_sum && after == expected_after);
    static workspace memory;  // What one problem leaves in it must not show in the next.
    for (const auto shape : shapes) {
      BOOST_TEST_CONTEXT("shape " << shape.blocks << " x " << shape.threads) {
        const auto prove = [&](challenger_ref<F> transcript) {
          return jagged::detail::run_assist(problem, transcript, memory, {}, shape);
        };
        check_both_ways(before, prove, expected, expected_after);
      }
    }
  }
};

void check_known_answer(const std::string& name, workspace& memory) {
  const std::string stem = data_folder() / "assist" / name;
  BOOST_CHECK_MESSAGE(to_binary(reproduce(stem, memory).assist) == program::read_file(stem + ".proof.bin"), name);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(assist)

BOOST_AUTO_TEST_CASE(every_known_answer_is_reproduced) {
  workspace memory;
  int problems = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_folder() / "assist")) {
    if (file.path().stem().extension() != ".problem") continue;
    check_known_answer(file.path().stem().stem(), memory);
    ++problems;
  }
  BOOST_CHECK_EQUAL(problems, 20);
}

BOOST_AUTO_TEST_CASE(the_number_of_threads_changes_nothing) {
  workspace memory;
  for (const int threads : {1, 3, 8}) {
    const thread_count scope(threads);
    check_known_answer("core-shard", memory);
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(random_problems_match_the_plain_prover, F, fields) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 24; ++trial) {
    BOOST_TEST_CONTEXT("trial " << trial) {
      const heights columns = ragged(random, 1 + random() % 36, std::uint64_t{1} << random() % 6);
      const std::size_t row = random() % 9;
      sample_case<F>(random, columns, row, random() % 12, trial % 3).check();
    }
  }
}

BOOST_AUTO_TEST_CASE(areas_around_powers_of_two_match_the_plain_prover) {
  std::mt19937_64 random(4);
  for (const unsigned m : {1, 2, 5, 30, 31, 32, 33}) {
    for (const std::uint64_t area : {(1ULL << m) - 1, 1ULL << m, (1ULL << m) + 1}) {
      BOOST_TEST_CONTEXT("area " << area) {
        const std::uint64_t first = random() % (area + 1);
        sample_case<koala_bear>(random, {first, area - first}, m, m).check();
      }
    }
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(odd_shapes_match_the_plain_prover, F, fields) {
  std::mt19937_64 random(5);
  sample_case<F>(random, {0}, 0, 0).check();
  sample_case<F>(random, {0, 0, 0}, 3, 0).check();
  sample_case<F>(random, {1}, 0, 4).check();
  sample_case<F>(random, {1000, 3}, 2, 3).check();
  sample_case<F>(random, {5, 0, 9}, max_point_length, 70, max_point_length - 2).check();
  sample_case<F>(random, {max_area - 77, 77}, 4, 63).check();
}

BOOST_AUTO_TEST_CASE_TEMPLATE(another_challenger_gets_the_plain_provers_proof, F, fields) {
  std::mt19937_64 random(8);
  sample_case<F> known(random, ragged(random, 40, 9), 4, 7);
  std::array<other_challenger<F>, 3> own;
  const sumcheck_proof<F> proof = prove_assist(known.problem, own[0]);
  BOOST_CHECK(proof == plain::prove(known.problem, own[1]));
  BOOST_CHECK(verify_assist(known.problem, proof, own[2]) == proof.claimed_sum);
  const extension<F> next = own[0].sample_extension();
  BOOST_CHECK(own[1].sample_extension() == next && own[2].sample_extension() == next);
  BOOST_CHECK(error_from([&] { verify_assist(known.problem, proof, known.before); }).code() == errc::rejected);
}

BOOST_AUTO_TEST_CASE(any_launch_shape_gives_the_same_proof) {
  std::mt19937_64 random(6);
  const thread_count scope(3);
  const std::vector<jagged::detail::launch_shape> shapes{{3, 128}, {2, 256}, {1, 32}, {2, 45}};
  sample_case<koala_bear>(random, ragged(random, 300, 2), 2, 8).check(shapes);
  sample_case<baby_bear>(random, {0, 1}, 1, 0).check(shapes);
  // With a thread for each column the prover looks ahead: over few bits, and over more than the machine has layers.
  sample_case<baby_bear>(random, {1, 0, 2}, 1, 2).check({{2, 64}});
  for (const std::size_t layers : {0, 1, 3})
    sample_case<koala_bear>(random, ragged(random, 20, 9), layers, 0).check({{1, 77}});
}

BOOST_AUTO_TEST_CASE(host_loops_take_blocks_of_less_than_a_warp) {
  std::mt19937_64 random(6);
  const thread_count scope(3);
  const use_variant on_cpu(current_backend() == backend::cpu ? current_variant() : variant::baseline);
  sample_case<koala_bear>(random, ragged(random, 300, 2), 2, 8).check({{3, 1}, {2, 3}, {3, 16}});
}

BOOST_AUTO_TEST_CASE(host_threads_prove_at_the_same_time) {
  std::mt19937_64 random(7);
  const sample_case<koala_bear> shared(random, ragged(random, 200, 2), 1, 7);
  challenger<koala_bear> transcript = shared.before;
  const auto expected = plain::prove(shared.problem, transcript);
  std::array<bool, 4> right{};
  {
    std::vector<std::jthread> threads;
    for (bool& result : right) {
      threads.emplace_back([&, variant = current_variant()] {
        const use_variant scope(variant);
        const stream own;
        workspace memory;
        challenger<koala_bear> own_transcript = shared.before;
        result = prove_assist(shared.problem, own_transcript, memory, own) == expected;
      });
    }
  }
  BOOST_CHECK(right == (std::array{true, true, true, true}));
}

BOOST_AUTO_TEST_CASE(the_verifier_notices_every_changed_value) {
  using F = baby_bear;
  std::mt19937_64 random(8);
  sample_case<F> known(random, {3, 0, 6}, 3, 4);
  challenger<F> transcript = known.before;
  sumcheck_proof<F> proof = prove_assist(known.problem, transcript);
  const auto check_rejected = [&] {
    transcript = known.before;
    BOOST_CHECK(error_from([&] { verify_assist(known.problem, proof, transcript); }).code() == errc::rejected);
    BOOST_CHECK(transcript == known.before);
  };

  std::vector<extension<F>*> values{&proof.claimed_sum, &proof.final_value};
  for (auto& g : proof.round_polynomials) values.insert(values.end(), {g.data(), &g[1], &g[2]});
  for (auto* z : {&proof.point, &known.problem.z_row, &known.problem.z_col, &known.problem.z_index}) {
    for (extension<F>& coordinate : *z) values.push_back(&coordinate);
  }
  for (extension<F>* value : values) {
    for (F& part : value->c) {
      part = part + F::one();
      check_rejected();
      part = part - F::one();
    }
  }
  known.problem.heights = {3, 1, 5};
  check_rejected();
  known.problem.heights = {3, 0, 60};
  check_rejected();
}

BOOST_AUTO_TEST_CASE(a_problem_past_the_limits_is_refused) {
  using F = koala_bear;
  const auto refusal = [](const assist_problem<F>& problem) {
    challenger<F> transcript;
    return error_from([&] { prove_assist(problem, transcript); });
  };
  BOOST_CHECK(mentions(refusal({heights(max_columns + 1), {}, point<F>(21), {}}), "heights: 1048577 columns"));
  BOOST_CHECK(mentions(refusal({{max_area, 1}, {}, point<F>(1), {}}), "heights: their sum"));
  BOOST_CHECK(mentions(refusal({{1}, point<F>(max_point_length + 1), {}, {}}), "z_row: 257 coordinates"));
  BOOST_CHECK(mentions(refusal({{1}, {}, {}, {{{F::from_montgomery(F::modulus)}}}}), "z_index: an element"));
}

BOOST_AUTO_TEST_SUITE_END()
