// A machine's sum and table, against running the machine on all words.
#include <lockstep/lockstep.hpp>

#include "jagged/plain_reduction.hpp"
#include "jagged/proving.hpp"
#include "support/errors.hpp"

using namespace lockstep;
using namespace lockstep::machine;
using sumcheck::point;
using sumcheck::detail::launch_shape;

namespace {

table_machine random_machine(std::mt19937_64& random, unsigned inputs, unsigned states) {
  const auto any_state = [&] { return static_cast<unsigned>(random() % states); };
  description given{{}, states, any_state(), {}, {}};
  for (unsigned input = 0; input < inputs; ++input) given.inputs.push_back(std::to_string(input));
  for (unsigned state = 0; state <= states / 2; ++state) given.accept.push_back(any_state());
  given.transitions.resize(1U << inputs);
  for (auto& row : given.transitions) {
    while (row.size() < states) row.push_back(random() % 8 == 0 ? std::nullopt : std::optional(any_state()));
  }
  return table_machine(std::move(given));
}

/// The machine's extension for all words of the inputs that have no point, the last one's as the lowest bits.
template <class F>
std::vector<extension<F>> brute_force(const table_machine& machine, const table_problem<F>& problem) {
  std::size_t all_bits = 0;
  for (const auto& fixed : problem.inputs) all_bits += fixed ? fixed->size() : problem.bits;
  std::vector<extension<F>> values(
      std::size_t{1} << problem.bits * std::count(problem.inputs.begin(), problem.inputs.end(), std::nullopt));
  for (std::uint64_t all = 0; all >> all_bits == 0; ++all) {
    std::vector<std::uint64_t> words;
    extension<F> weight = extension<F>::one();
    std::size_t place = 0;
    for (std::uint64_t rest = all; const auto& fixed : problem.inputs) {
      const std::size_t bits = fixed ? fixed->size() : problem.bits;
      const std::uint64_t word = rest % (1U << bits);
      rest >>= bits;
      if (fixed) {
        const point<F>& z = *fixed;
        for (std::size_t bit = 0; bit < bits; ++bit) weight = weight * plain::sel(word >> bit & 1, plain::at(z, bit));
      } else {
        place = place << bits | word;
      }
      words.push_back(word % (std::uint64_t{1} << problem.layers));
    }
    if (machine.accepts(trace(machine, words, problem.layers).back())) values[place] = values[place] + weight;
  }
  return values;
}

template <class F>
struct sample_sum {
  table_machine machine;
  sum_problem<F> problem;
  challenger<F> before;

  /// Input i is a list if `lists` has bit i.
  sample_sum(std::mt19937_64& random, table_machine given, unsigned lists, unsigned layers, unsigned bits,
             std::size_t terms)
      : machine(std::move(given)),
        problem{layers, bits, {}, random_elements<F>(random, terms)},
        before(used_challenger<F>(random)) {
    for (unsigned input = 0; input < machine.inputs(); ++input) {
      word_list words(terms);
      for (std::uint64_t& word : words) word = random() >> (64 - bits);
      if ((lists >> input & 1) != 0) {
        problem.inputs.emplace_back(words);
      } else {
        problem.inputs.emplace_back(random_elements<F>(random, layers - random() % 2));
      }
    }
  }

  sumcheck::sumcheck_proof<F> by_brute_force(auto& transcript) const {
    table_problem<F> fixed{problem.layers, problem.bits, {}};
    std::vector<std::size_t> places(problem.weights.size());
    for (const auto& input : problem.inputs) {
      const auto* words = std::get_if<word_list>(&input);
      fixed.inputs.push_back(words != nullptr ? std::nullopt : std::optional(std::get<point<F>>(input)));
      for (std::size_t term = 0; words != nullptr && term < places.size(); ++term)
        places[term] = places[term] << problem.bits | (*words)[term];
    }
    std::vector<extension<F>> values = brute_force(machine, fixed);
    std::vector<extension<F>> weights(values.size());
    for (std::size_t term = 0; term < places.size(); ++term)
      weights[places[term]] = weights[places[term]] + problem.weights[term];
    return plain::product_rounds(values, weights, true, transcript);
  }

  void check(launch_shape shape = {}) const {
    static sumcheck::workspace memory;  // What one problem leaves in it must not show in the next.
    challenger<F> after = before;
    const auto expected = by_brute_force(after);
    const auto prove = [&](sumcheck::challenger_ref<F> transcript) {
      return lockstep::machine::detail::run_sum(lockstep::machine::detail::sum_call<F>{machine, problem, {}, shape},
                                                transcript, memory);
    };
    check_both_ways(before, prove, expected, after);
    check_both_ways(
        before, [&](auto transcript) { return verify_sum(machine, problem, expected, transcript); },
        lockstep::machine::detail::sum_by_definition(machine, problem), after);
  }
};

template <class F>
void check_as_the_jagged_assist(const std::string& stem) {
  const auto known = nlohmann::json::parse(std::ifstream(stem + ".problem.json"));
  const point<F> z_row = elements<F>(known["z_row"]);
  const point<F> z_index = elements<F>(known["z_index"]);
  word_list current;
  word_list next;
  for (const std::uint64_t height : known["heights"]) {
    current.push_back(next.empty() ? 0 : next.back());
    next.push_back(current.back() + height);
  }
  sum_problem<F> problem{static_cast<unsigned>(std::max(z_row.size(), z_index.size()) + 1),
                         static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(next.back(), 1) - 1) + 1),
                         {z_row, z_index, current, next},
                         plain::eq_weights(elements<F>(known["z_col"]), next.size())};
  problem.weights.resize(next.size());
  challenger<F> transcript;
  transcript.observe(base_elements<F>(known["transcript"]));
  sumcheck::workspace memory;
  const table_machine machine = table_of<jagged::jagged_machine>({"row", "index", "current", "next"});
  const auto proof = prove_sum(machine, problem, transcript, memory);
  BOOST_CHECK_MESSAGE(program::to_binary(program::store(proof)) == program::read_file(stem + ".proof.bin"), stem);
  BOOST_CHECK_EQUAL(memory.bytes(), sum_scratch_bytes(machine, problem));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(machine_sums)

BOOST_AUTO_TEST_CASE(the_jagged_machine_gives_sp1s_assists) {
  int problems = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_folder() / "assist")) {
    const std::string name = file.path().stem().stem();
    if (file.path().extension() != ".bin" || name == "wide") continue;
    (name.starts_with("bb-") ? check_as_the_jagged_assist<baby_bear>
                             : check_as_the_jagged_assist<koala_bear>)(data_folder() / "assist" / name);
    ++problems;
  }
  BOOST_CHECK_EQUAL(problems, 19);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(random_machines_match_brute_force, F, fields) {
  std::mt19937_64 random(31);
  const auto up_to = [&](unsigned most) { return static_cast<unsigned>(1 + random() % most); };
  for (unsigned trial = 0; trial < 32; ++trial) {
    BOOST_TEST_CONTEXT("trial " << trial) {
      const unsigned inputs = 1 + trial % 8;
      const table_machine machine = random_machine(random, inputs, trial % 5 == 0 ? 64 : up_to(9));
      const unsigned lists = up_to((1U << inputs) - 1);
      const unsigned layers = up_to(12 / inputs);
      const unsigned bits = up_to(12 / inputs);
      sample_sum<F>(random, machine, lists, layers, bits, up_to(40)).check();
    }
  }
}

BOOST_AUTO_TEST_CASE(any_launch_shape_gives_the_same_proof) {
  std::mt19937_64 random(32);
  const thread_count scope(3);
  const sample_sum<koala_bear> sample(random, random_machine(random, 3, 3), 0b101, 3, 3, 200);
  for (const launch_shape shape : {launch_shape{3, 64}, {2, 45}}) sample.check(shape);
}

BOOST_AUTO_TEST_CASE(odd_machines_match_brute_force) {
  std::mt19937_64 random(33);
  sample_sum<koala_bear>(random, table_machine({{"x"}, 1, 0, {0}, {{std::nullopt}, {std::nullopt}}}), 1, 2, 2, 3)
      .check();
  sample_sum<koala_bear>(random, random_machine(random, 2, 1), 0b11, 1, 1, 1).check();
}

BOOST_AUTO_TEST_CASE(another_challenger_gets_the_proof_of_brute_force) {
  std::mt19937_64 random(34);
  const sample_sum<baby_bear> sample(random, random_machine(random, 3, 5), 0b110, 4, 3, 20);
  sumcheck::workspace memory;
  std::array<other_challenger<baby_bear>, 2> own;
  BOOST_CHECK(prove_sum(sample.machine, sample.problem, own[0], memory) == sample.by_brute_force(own[1]));
}

BOOST_AUTO_TEST_CASE(the_largest_machine_is_proved_and_no_change_goes_unnoticed) {
  using F = koala_bear;
  std::mt19937_64 random(35);
  sample_sum<F> sample(random, random_machine(random, max_inputs, max_states), 0b10010001, 70, 64, 5);
  sumcheck::workspace memory;
  challenger<F> transcript = sample.before;
  auto proof = prove_sum(sample.machine, sample.problem, transcript, memory);
  const auto verify = [&] {
    transcript = sample.before;
    return verify_sum(sample.machine, sample.problem, proof, transcript);
  };
  BOOST_CHECK(verify() == lockstep::machine::detail::sum_by_definition(sample.machine, sample.problem) &&
              verify() != extension<F>{});

  for (extension<F>* value :
       {&proof.claimed_sum, &proof.final_value, &proof.point[100], &proof.round_polynomials[150][2],
        &sample.problem.weights[4], &std::get<point<F>>(sample.problem.inputs[1])[0]}) {
    const extension<F> right = std::exchange(*value, *value + extension<F>::one());
    BOOST_CHECK(error_from(verify).code() == errc::rejected && transcript == sample.before);
    *value = right;
  }
  std::get<word_list>(sample.problem.inputs[7])[2] ^= std::uint64_t{1} << 63;
  BOOST_CHECK(error_from(verify).code() == errc::rejected);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(odd_tables_match_brute_force, F, fields) {
  std::mt19937_64 random(36);
  sumcheck::workspace memory;
  for (unsigned bits = 0; bits <= 12; ++bits) {
    const unsigned inputs = bits > 10 ? 2 : 1 + static_cast<unsigned>(random() % 8);
    const table_machine machine =
        random_machine(random, inputs, bits == 7 ? 64 : 1 + static_cast<unsigned>(random() % 6));
    table_problem<F> problem{std::max(1U, bits + static_cast<unsigned>(random() % 3)), bits, {}};
    for (unsigned input = 0; input < inputs; ++input) {
      problem.inputs.push_back(
          random_elements<F>(random, std::min(problem.layers, (13 - bits) / std::max(1U, inputs - 1))));
    }
    problem.inputs[random() % inputs].reset();
    BOOST_CHECK_MESSAGE(input_table(machine, problem, memory).to_host() == brute_force(machine, problem),
                        bits << " bits");
  }
}

BOOST_AUTO_TEST_CASE(a_long_table_takes_little_memory) {
  using F = koala_bear;
  std::mt19937_64 random(37);
  const point<F> y = random_elements<F>(random, 16);
  sumcheck::workspace memory;
  const auto values = input_table<F>(table_of<less_than>({"x", "y"}), {16, 16, {std::nullopt, y}}, memory).to_host();
  BOOST_CHECK_LT(memory.bytes(), values.size() * sizeof values[0] / 16);
  const auto equal = plain::eq_weights(y, values.size());
  std::vector<extension<F>> above(values.size());
  for (std::size_t x = above.size() - 1; x > 0; --x) above[x - 1] = above[x] + equal[x];
  BOOST_CHECK(values == above);
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused) {
  using F = koala_bear;
  const table_machine machine = table_of<less_than>({"x", "y"});
  sumcheck::workspace memory;
  const point<F> two(2);
  const word_list words{1, 4};
  const auto refused = [](const char* cause, const auto& call) {
    const error failure = error_from(call);
    BOOST_CHECK_MESSAGE(failure.code() == errc::bad_input && mentions(failure, cause), failure.what());
  };
  const auto sum_refused = [&](const char* cause, const sum_problem<F>& problem) {
    challenger<F> transcript;
    refused(cause, [&] { prove_sum(machine, problem, transcript, memory); });
  };
  sum_refused("layers: expected from 1 to 1024", {1025, 3, {two, words}, two});
  sum_refused("bits: expected from 1 to 64", {3, 65, {two, words}, two});
  sum_refused("weights: expected from 1", {3, 3, {two, word_list{}}, {}});
  sum_refused("the machine has 2, but there are 1", {3, 3, {words}, two});
  sum_refused("none is a list", {3, 3, {two, two}, two});
  sum_refused("inputs[1]: there are 2 words for 3 weights", {3, 3, {two, words}, point<F>(3)});
  sum_refused("inputs[1]: the word 4 does not fit 2 bits", {3, 2, {two, words}, two});
  sum_refused("inputs[0]: expected from 0 to 1 coordinates", {1, 3, {two, words}, two});
  sum_refused("not below the field's prime", {3, 3, {point<F>{{{F::from_montgomery(F::modulus)}}}, words}, two});
  refused("but 2 are", [&] { input_table<F>(machine, {3, 3, {std::nullopt, std::nullopt}}, memory); });
  refused("bits: expected from 0 to 3", [&] { input_table<F>(machine, {3, 4, {two, std::nullopt}}, memory); });
  refused("bits: expected from 0 to 32", [&] { input_table<F>(machine, {64, 33, {two, std::nullopt}}, memory); });
}

BOOST_AUTO_TEST_SUITE_END()
