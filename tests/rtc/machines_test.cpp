// Machines that are given at run time, by both kernels, against the definition. Runs as each variant.
#include <lockstep/jagged/machine.hpp>

#include <boost/test/unit_test.hpp>

#include "support.hpp"
#include "support/known_answers.hpp"

using lockstep::extension;
using namespace lockstep::machine;

namespace {

/// One move in `failing` fails, and the others go to one of `spread` states near their own.
description random_machine(std::mt19937_64& random, unsigned inputs, unsigned states, unsigned spread,
                           unsigned failing) {
  description given{{}, states, static_cast<unsigned>(random() % states), {}, {}};
  for (unsigned input = 0; input < inputs; ++input) given.inputs.push_back("*/\"\n#error " + std::to_string(input));
  for (unsigned state = 0; state < states; ++state) {
    if (random() % 2 == 0 || state + 1 == states) given.accept.push_back(state);
  }
  given.transitions.resize(std::size_t{1} << inputs);
  for (auto& row : given.transitions) {
    for (unsigned state = 0; state < states; ++state) {
      row.push_back(random() % failing == 0 ? std::nullopt
                                            : std::optional<unsigned>((state + random() % spread) % states));
    }
  }
  return given;
}

/// The sum, over all words from `layer` on that lead to acceptance, of their weights at one point.
template <class F>
extension<F> by_brute_force(const description& given, const std::vector<extension<F>>& z, batch_layout layout,
                            std::size_t point, unsigned layer, unsigned state) {
  if (layer == layout.layers)
    return std::ranges::count(given.accept, state) != 0 ? extension<F>::one() : extension<F>{};
  extension<F> sum{};
  const auto inputs = static_cast<unsigned>(given.inputs.size());
  for (unsigned symbol = 0; symbol < 1U << inputs; ++symbol) {
    const std::optional<unsigned> next = given.transitions[symbol][state];
    if (!next) continue;
    extension<F> weight = by_brute_force(given, z, layout, point, layer + 1, *next);
    for (unsigned input = 0; input < inputs; ++input) {
      const extension<F> coordinate = z[layout.index(point, input, layer)];
      weight = weight * ((symbol >> (inputs - 1 - input) & 1) != 0 ? coordinate : extension<F>::one() - coordinate);
    }
    sum = sum + weight;
  }
  return sum;
}

template <class F, class Form>
void check_form(std::mt19937_64& random, const description& given, const Form& form, unsigned layers,
                std::size_t count) {
  const batch_layout layout{count, layers};
  const auto z = random_elements<F>(random, count * given.inputs.size() * layers);
  const auto values = evaluate_batch(form, lockstep::buffer(z), layout).to_host();
  BOOST_REQUIRE_EQUAL(values.size(), count);
  // The first and the last, which is in a pack that is not full.
  for (std::size_t point = 0; point < count; point += std::max<std::size_t>(1, count - 1)) {
    BOOST_CHECK_MESSAGE(values[point] == by_brute_force(given, z, layout, point, 0, given.initial),
                        given.inputs.size() << " inputs, " << given.states << " states, " << layers << " layers");
  }
}

/// More compiled machines than CI has time for.
unsigned extra_machines() {
  const char* const count = std::getenv("LOCKSTEP_TEST_MACHINES");
  return count != nullptr ? static_cast<unsigned>(std::stoul(count)) : 0;
}

template <class F>
void check_compiled(std::mt19937_64& random, const description& given) {
  const table_machine table(given);
  const compiled_machine<F> compiled(table);
  const auto inputs = static_cast<unsigned>(given.inputs.size());
  check_form<F>(random, given, compiled, 0, 3);
  check_form<F>(random, given, compiled, 2, 0);
  check_form<F>(random, given, compiled, std::max(1U, 9 / inputs), 37);
  const batch_layout layout{300, 20};
  const lockstep::buffer z(random_elements<F>(random, layout.count * inputs * layout.layers));
  BOOST_CHECK(evaluate_batch(compiled, z, layout).to_host() == evaluate_batch(table, z, layout).to_host());
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(machines, sandbox)

BOOST_AUTO_TEST_CASE_TEMPLATE(the_table_driven_kernel_sums_over_accepted_words, F, fields) {
  std::mt19937_64 random(61);
  for (unsigned inputs = 1; inputs <= max_inputs; ++inputs) {
    for (const unsigned states : {1, 2, 5, 16, 17, 64}) {
      const description given = random_machine(random, inputs, states, states, 5);
      const unsigned layers = inputs == max_inputs && states == max_states ? 2 : std::max(1U, 9 / inputs);
      check_form<F>(random, given, table_machine(given), layers, layers * inputs > 9 ? 1 : 19);
      check_form<F>(random, given, table_machine(given), 0, 2);
      check_form<F>(random, given, table_machine(given), 1, 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_compiled_kernel_does_too) {
  std::mt19937_64 random(62 + static_cast<unsigned>(lockstep::current_variant()));
  check_compiled<lockstep::koala_bear>(random, random_machine(random, max_inputs, max_states, max_states, 9));
  check_compiled<lockstep::baby_bear>(random, random_machine(random, 2, 3, 3, 9));
  for (unsigned extra = 0; extra < extra_machines(); ++extra) {
    const auto states = static_cast<unsigned>(1 + random() % (extra % 3 == 0 ? max_states : 8));
    const description given =
        random_machine(random, 1 + extra % max_inputs, states, static_cast<unsigned>(1 + random() % states), 6);
    random() % 2 == 0 ? check_compiled<lockstep::koala_bear>(random, given)
                      : check_compiled<lockstep::baby_bear>(random, given);
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_jagged_machine_gives_sp1s_values, F, fields) {
  const table_machine table = table_of<lockstep::jagged::jagged_machine>({"row", "index", "current", "next"});
  // One field is enough for each of the CPU's variants, which take seconds to compile it.
  const bool compile = extra_machines() != 0 || (static_cast<int>(lockstep::current_variant()) % 2 == 0) ==
                                                    std::is_same_v<F, lockstep::baby_bear>;
  const auto compiled = compile ? std::optional<compiled_machine<F>>(table) : std::nullopt;
  const nlohmann::json cases = known_answers<F>("machine")["cases"];
  BOOST_REQUIRE(!cases.empty());
  for (const auto& known : cases) {
    const std::vector<extension<F>> point = jagged_point<F>(known);
    const batch_layout layout{1, static_cast<unsigned>(point.size() / 4)};
    const lockstep::buffer z(point);
    BOOST_CHECK(evaluate_batch(table, z, layout).to_host().at(0) == element<F>(known["value"]));
    if (compiled) BOOST_CHECK(evaluate_batch(*compiled, z, layout).to_host().at(0) == element<F>(known["value"]));
  }
}

BOOST_AUTO_TEST_CASE(points_must_fill_the_layout) {
  const table_machine table({{"x"}, 1, 0, {0}, {{0}, {0}}});
  const lockstep::buffer<extension<lockstep::koala_bear>> z(5);
  BOOST_CHECK(
      mentions(error_from([&] { return evaluate_batch(table, z, {2, 3}); }), "5 coordinates are not 2 points of 3"));
}

BOOST_AUTO_TEST_SUITE_END()
