// Forgeries in which every sumcheck holds. They work because the transcript does not depend on the problem.
#include <boost/test/unit_test.hpp>

#include <lockstep/jagged/machine.hpp>
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/machine/less_than.hpp>
#include <lockstep/machine/multilinear.hpp>

#include "files.hpp"
#include "problem_parts.hpp"
#include "support/errors.hpp"
#include "support/known_answers.hpp"

namespace {

using namespace lockstep::program;
namespace jagged = lockstep::jagged;
using F = lockstep::koala_bear;
using ext = lockstep::extension<F>;
using nlohmann::json;

/// Changes claims a and b so that their combination at `z_col` stays.
void cancel(std::vector<ext>& claims, std::size_t a, std::size_t b, const jagged::point<F>& z_col) {
  claims[a] = claims[a] + jagged::detail::eq(b, z_col);
  claims[b] = claims[b] - jagged::detail::eq(a, z_col);
}

json to_list(const std::vector<ext>& values) { return store(values); }

void check_forgery_fails(const std::unique_ptr<problem>& input, const stored_proof& proof, const std::string& cause) {
  BOOST_CHECK_NO_THROW(input->check_sumchecks(proof));
  const lockstep::error failure = error_from([&] { input->verify(proof); });
  BOOST_CHECK(failure.code() == lockstep::errc::rejected);
  BOOST_CHECK_MESSAGE(mentions(failure, cause), failure.what());
}

void check_forgery_fails(const json& problem, const stored_proof& proof, const std::string& cause) {
  check_forgery_fails(parse_problem(problem.dump(), "p.json"), proof, cause);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(forgeries)

BOOST_AUTO_TEST_CASE(false_claims_that_cancel_are_rejected) {
  const json honest = json::parse(read_file(data_folder() / "reduce/two-rounds.problem.json"));
  const stored_proof proof =
      parse_proof(read_file(data_folder() / "reduce/two-rounds.proof.json"), "a.json", {F::modulus, true});
  const auto z_col = restore<F>(proof.reduction.value_or(stored_reduction{}).z_col);
  const std::size_t columns = honest["heights"].size();

  std::vector<std::pair<std::size_t, std::size_t>> pairs{
      {honest["padding_columns"][0], honest["padding_columns"].back()}};
  std::mt19937_64 random(1);
  for (std::size_t a = 0; a + 1 < columns; a += 1 + random() % 5)
    pairs.emplace_back(a, a + 1 + random() % (columns - a - 1));
  for (const auto& [a, b] : pairs) {
    auto claims = elements<F>(honest["column_claims"]);
    cancel(claims, a, b, z_col);
    json forged = honest;
    forged["column_claims"] = to_list(claims);
    check_forgery_fails(forged, proof, "column_claims[" + std::to_string(a) + "]");
  }
}

BOOST_AUTO_TEST_CASE(an_invented_assist_with_a_point_made_to_fit_is_rejected) {
  json problem = json::parse(read_file(data_folder() / "assist/three-columns.problem.json"));
  stored_proof stored =
      parse_proof(read_file(data_folder() / "assist/three-columns.proof.json"), "a.json", {F::modulus, false});
  auto proof = restore<F>(stored.assist);

  // With z_col's first coordinate x, the last check reads final_value = weight * columns(x), which is linear in x.
  const auto heights = problem["heights"].get<std::vector<std::uint64_t>>();
  auto z_col = elements<F>(problem["z_col"]);
  const auto half = static_cast<std::ptrdiff_t>(proof.point.size() / 2);
  const auto columns_at = [&](const ext& x, const jagged::point<F>& at) {
    jagged::point<F> z = z_col;
    z[0] = x;
    ext sum{};
    for (std::uint64_t c = 0, start = 0; c < heights.size(); start += heights[c++]) {
      sum = sum + jagged::detail::eq(c, z) * jagged::detail::eq<F>(start, {at.begin(), at.begin() + half}) *
                      jagged::detail::eq<F>(start + heights[c], {at.begin() + half, at.end()});
    }
    return sum;
  };

  lockstep::challenger<F> transcript;
  transcript.observe(base_elements<F>(problem["transcript"]));
  transcript.observe(proof.claimed_sum = proof.final_value = ext::one());
  for (std::size_t round = 0; round < proof.point.size(); ++round) {
    proof.round_polynomials[round] = {ext{}, proof.final_value, ext{}};
    for (const ext& coefficient : proof.round_polynomials[round]) transcript.observe(coefficient);
    proof.final_value = proof.final_value * (proof.point.rbegin()[round] = transcript.sample_extension());
  }
  const std::array<jagged::point<F>, 4> inputs{elements<F>(problem["z_row"]),
                                               elements<F>(problem["z_index"]),
                                               {proof.point.begin(), proof.point.begin() + half},
                                               {proof.point.begin() + half, proof.point.end()}};
  const ext weight = lockstep::machine::evaluate<jagged::jagged_machine>(
      [&](unsigned input, unsigned layer) { return jagged::detail::coordinate(inputs.at(input), layer); },
      {0, static_cast<unsigned>(std::max(inputs[0].size(), inputs[1].size()) + 1)});
  const ext at_zero = columns_at(ext{}, proof.point);
  z_col[0] = (proof.final_value * inverse(weight) - at_zero) * inverse(columns_at(ext::one(), proof.point) - at_zero);
  problem["z_col"] = to_list(z_col);
  check_forgery_fails(problem, {{}, store(proof), {}}, "claimed_sum is not");
}

BOOST_AUTO_TEST_CASE(a_machines_sum_with_weights_that_cancel_is_rejected) {
  const auto table = lockstep::machine::table_of<lockstep::machine::less_than>({"x", "y"});
  std::vector<ext> weights(2, ext::one());
  const auto with_weights = [&] {
    const json inputs{{"x", {{"point", to_list({{{F::from_canonical(5)}}})}}}, {"y", {{"words", {0, 1}}}}};
    const json sum{
        {"field", "koala-bear"}, {"layers", 2}, {"inputs", inputs}, {"weights", to_list(weights)}, {"transcript", {1}}};
    return parse_machine_sum(table, sum.dump(), "p.json");
  };
  const auto honest = with_weights();
  jagged::workspace memory;
  honest->prove(memory);
  cancel(weights, 0, 1, restore<F>(honest->last_proof().assist.point));
  check_forgery_fails(with_weights(), honest->last_proof(), "claimed_sum is not");
}

BOOST_AUTO_TEST_CASE(the_librarys_verifier_rejects_them_once_the_challenger_has_seen_the_claims) {
  std::mt19937_64 random(2);
  std::vector<F> words(64);
  for (F& word : words) word = random_base<F>(random);
  const lockstep::buffer<F> data(words);
  jagged::workspace memory;
  jagged::reduction_problem<F> problem{{20, 30, 14}, random_elements<F>(random, 5), {}};
  problem.column_claims = jagged::column_claims(problem.heights, problem.z_row, {data.data(), data.size()}, memory);
  const auto bound_transcript = [&] {
    lockstep::challenger<F> transcript;
    for (const ext& claim : problem.column_claims) transcript.observe(claim);
    return transcript;
  };
  auto prover = bound_transcript();
  const auto proof = jagged::prove_reduction(problem, {data.data(), data.size()}, prover, memory);
  const auto verify = [&] {
    auto verifier = bound_transcript();
    std::ignore = jagged::verify_reduction(problem, proof, verifier);
  };
  BOOST_CHECK_NO_THROW(verify());
  cancel(problem.column_claims, 0, 2, proof.z_col);
  BOOST_CHECK(error_from(verify).code() == lockstep::errc::rejected);
}

BOOST_AUTO_TEST_SUITE_END()
