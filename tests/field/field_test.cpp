#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "on_device.hpp"
#include "support/errors.hpp"
#include "support/known_answers.hpp"

using lockstep::challenger;
using lockstep::extension;

namespace {

/// Schoolbook arithmetic on canonical integers.
template <class F>
extension<F> plain(operation op, const extension<F>& a, const extension<F>& b) {
  constexpr std::uint64_t p = F::modulus;
  std::uint64_t c[4]{};
  for (unsigned i = 0; i < 4; ++i) {
    const std::uint64_t x = a.c[i].canonical();
    if (op == operation::add) c[i] = x + b.c[i].canonical();
    if (op == operation::subtract) c[i] = x + p - b.c[i].canonical();
    for (unsigned j = 0; op == operation::multiply && j < 4; ++j) {
      c[(i + j) % 4] += x * b.c[j].canonical() % p * (i + j < 4 ? 1 : F::parameters::non_residue);
    }
  }
  extension<F> result{};
  for (unsigned i = 0; i < 4; ++i) result.c[i] = F::from_montgomery(static_cast<std::uint32_t>((c[i] % p << 32) % p));
  return result;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(field)

BOOST_AUTO_TEST_CASE_TEMPLATE(elements_are_held_in_montgomery_form, F, fields) {
  const nlohmann::json known = known_answers<F>("primitives");
  BOOST_CHECK(known["modulus"] == F::modulus && known["w"] == F::parameters::non_residue);
  for (const std::uint32_t value : {0U, 1U, 12345U, F::modulus - 1, F::modulus, 0xffffffffU}) {
    BOOST_CHECK_EQUAL(F::from_canonical(value).montgomery(), (std::uint64_t{value} << 32) % F::modulus);
    BOOST_CHECK_EQUAL(F::from_canonical(value).canonical(), value % F::modulus);
  }
  static_assert(sizeof(F) == 4 && sizeof(extension<F>) == 16);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(products_and_inverses_are_sp1s, F, fields) {
  const nlohmann::json cases = known_answers<F>("primitives")["extension_cases"];
  BOOST_REQUIRE(!cases.empty());
  for (const auto& known : cases) {
    const auto [a, b] = std::pair(element<F>(known["a"]), element<F>(known["b"]));
    BOOST_CHECK(a * b == element<F>(known["product"]));
    BOOST_CHECK(inverse(a) == element<F>(known["a_inverse"]));
    BOOST_CHECK(apply_packed<F>(operation::multiply, {a}, {b})[0] == element<F>(known["product"]));
    BOOST_CHECK(apply_packed<F>(operation::invert, {a}, {b})[0] == element<F>(known["a_inverse"]));
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(scalars_and_packs_agree_with_schoolbook_arithmetic, F, fields) {
  std::mt19937_64 random(1);
  auto a = random_elements<F>(random, 2003);
  auto b = random_elements<F>(random, a.size());
  for (unsigned k = 0; k < 4; ++k) a[0].c[k] = b[0].c[k] = F::from_montgomery(F::modulus - 1);
  for (const operation op : {operation::add, operation::subtract, operation::multiply}) {
    std::vector<extension<F>> expected;
    std::vector<extension<F>> scalar;
    for (std::size_t i = 0; i < a.size(); ++i) {
      expected.push_back(plain(op, a[i], b[i]));
      scalar.push_back(op == operation::add ? a[i] + b[i] : op == operation::subtract ? a[i] - b[i] : a[i] * b[i]);
    }
    BOOST_CHECK(scalar == expected);
    BOOST_CHECK(apply_packed(op, a, b) == expected);
  }
  BOOST_CHECK(a[1] * b[1].c[0] == plain<F>(operation::multiply, a[1], {{b[1].c[0], {}, {}, {}}}));
  BOOST_CHECK(inverse(extension<F>{}) == extension<F>{});
}

BOOST_AUTO_TEST_CASE_TEMPLATE(permutations_are_sp1s, F, fields) {
  const nlohmann::json cases = known_answers<F>("primitives")["permutations"];
  BOOST_REQUIRE(!cases.empty());
  for (const auto& known : cases) {
    const std::vector<F> input = base_elements<F>(known["input"]);
    const std::vector<F> output = base_elements<F>(known["output"]);
    F state[16];
    std::ranges::copy(input, state);
    lockstep::poseidon2_permute(state);
    BOOST_CHECK(std::ranges::equal(state, output));
    BOOST_CHECK(permute_on_device(input, false) == output);
    BOOST_CHECK(permute_on_device(input, true) == output);
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(challenger_scripts_are_sp1s, F, fields) {
  const nlohmann::json scripts = known_answers<F>("primitives")["challenger_scripts"];
  BOOST_REQUIRE(!scripts.empty());
  for (const auto& script : scripts) {
    challenger<F> host;
    challenger<F> device;
    for (const auto& step : script) {
      if (step.contains("observe")) {
        host.observe(base_elements<F>(step["observe"]));
        advance_on_device(device, base_elements<F>(step["observe"]), false);
      } else if (step.contains("sample")) {
        for (const F expected : base_elements<F>(step["sample"])) {
          BOOST_CHECK(host.sample() == expected && device.sample() == expected);
        }
      } else {
        for (const auto& expected : elements<F>(step.at("sample_ext"))) {
          BOOST_CHECK(host.sample_extension() == expected);
          BOOST_CHECK(advance_on_device<F>(device, {}, true) == expected);
        }
      }
      BOOST_CHECK(device == host);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_impossible_challenger_state_is_refused) {
  using F = lockstep::koala_bear;
  using state = lockstep::challenger_state<F>;
  for (const state& bad :
       {state{{}, 8, 0}, state{{}, 0, 9}, state{{}, 1, 1}, state{{F::from_montgomery(F::modulus)}, 0, 0}}) {
    BOOST_CHECK(error_from([&] { return challenger<F>(bad); }).code() == lockstep::errc::bad_input);
  }
}

BOOST_AUTO_TEST_SUITE_END()
