#include <boost/test/unit_test.hpp>

#include <lockstep/lockstep.hpp>

#include "on_device.hpp"
#include "support/known_answers.hpp"

using lockstep::extension;
using lockstep::jagged::jagged_machine;
using lockstep::machine::accepts;
using lockstep::machine::less_than;
using lockstep::machine::state_machine;
using lockstep::machine::words;

namespace {

struct starts_nowhere : less_than {
  static constexpr unsigned initial = 2;
};

struct accepts_nowhere : less_than {
  static constexpr std::uint64_t accepting = 0b100;
};

struct moves_nowhere : less_than {
  static constexpr auto table = lockstep::machine::tabulate<2, 2>([](unsigned, unsigned) { return 3; });
};

static_assert(!state_machine<starts_nowhere> && !state_machine<accepts_nowhere> && !state_machine<moves_nowhere>);

bool should_accept(const words<less_than>& w) { return w.input[0] < w.input[1]; }

bool should_accept(const words<jagged_machine>& w) {
  const auto [row, index, current, next] = w.input;
  return index == current + row && index < next;
}

template <class M>
std::vector<words<M>> all_words(unsigned layers) {
  std::vector<words<M>> all(std::size_t{1} << (M::inputs * layers));
  for (std::size_t number = 0; number < all.size(); ++number) {
    for (unsigned i = 0; i < M::inputs; ++i) all[number].input[i] = number >> (i * layers) & ((1U << layers) - 1);
  }
  return all;
}

}  // namespace

using machines = std::tuple<less_than, jagged_machine>;

BOOST_AUTO_TEST_SUITE(machine)

BOOST_AUTO_TEST_CASE(the_jagged_table_is_sp1s) {
  using namespace lockstep::jagged;
  std::string table;
  for (unsigned bits = 0; bits < bit_state_count; ++bits) {
    if (bits != 0) table += ' ';
    for (const unsigned state : jagged_machine::table.next[bits]) table += std::to_string(state);
    BOOST_CHECK(transition(static_cast<bit_state>(bits), memory_state::fail) == memory_state::fail);
  }
  BOOST_CHECK_EQUAL(table, "0424 2424 4143 4343 4040 4042 0404 0424 4143 4343 1434 3434 0404 0424 4141 4143");
  static_assert(jagged_machine::initial == 0 && jagged_machine::accepting == 1 << 2);
  static_assert(static_cast<unsigned>(bit_state::row_current_next) == 8 + 2 + 1);
}

BOOST_AUTO_TEST_CASE(a_run_can_be_cut_into_ranges_of_layers) {
  using lockstep::machine::range;
  using lockstep::machine::run;
  BOOST_CHECK(
      (range{2, 4}.contains(2) && range{2, 4}.contains(3) && !range{2, 4}.contains(4) && !range{2, 4}.contains(1)));
  const words<less_than> word{{0x8000000000000001, 0x8000000000000002}};
  BOOST_CHECK_EQUAL(run(word, {0, 1}), 0);
  BOOST_CHECK_EQUAL(run(word, {2, 70}, run(word, {0, 2})), 1);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(machines_accept_the_right_words, M, machines) {
  const std::vector<words<M>> all = all_words<M>(3);
  const std::vector<std::uint8_t> states = run_on_device(all, 3);
  for (std::size_t i = 0; i < all.size(); ++i) BOOST_CHECK_EQUAL(accepts<M>(states.at(i)), should_accept(all[i]));
  BOOST_CHECK(run_on_device<M>({}, 3).empty());
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_extension_is_the_sum_over_accepted_words, M, machines) {
  using F = lockstep::koala_bear;
  std::mt19937_64 random(2);
  for (const unsigned layers : {0, 1, 3}) {
    std::vector<std::vector<extension<F>>> points;
    std::vector<extension<F>> expected(37);
    for (extension<F>& sum : expected) {
      const auto& z = points.emplace_back(random_elements<F>(random, M::inputs * layers));
      for (const words<M>& word : all_words<M>(layers)) {
        if (!should_accept(word)) continue;
        extension<F> eq = extension<F>::one();
        for (unsigned k = 0; k < z.size(); ++k) {
          eq = eq * ((word.input[k / layers] >> k % layers & 1) != 0 ? z[k] : extension<F>::one() - z[k]);
        }
        sum = sum + eq;
      }
    }
    BOOST_CHECK((evaluate_on_device<M, F>(points, layers) == expected));
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_jagged_extension_is_sp1s, F, fields) {
  const nlohmann::json cases = known_answers<F>("machine")["cases"];
  BOOST_REQUIRE(!cases.empty());
  for (const auto& known : cases) {
    BOOST_TEST_CONTEXT(known["name"].get<std::string>()) {
      const std::vector<extension<F>> point = jagged_point<F>(known);
      const auto layers = static_cast<unsigned>(point.size() / 4);
      const auto coordinate = [&](unsigned input, unsigned layer) { return point.at(input * layers + layer); };
      BOOST_CHECK(lockstep::machine::evaluate<jagged_machine>(coordinate, {0, layers}) == element<F>(known["value"]));
      BOOST_CHECK((evaluate_on_device<jagged_machine, F>({point}, layers).at(0) == element<F>(known["value"])));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
