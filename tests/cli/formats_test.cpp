#include <boost/test/unit_test.hpp>

#include "files.hpp"
#include "problem_file.hpp"
#include "support/errors.hpp"
#include "support/known_answers.hpp"

using namespace lockstep::program;
using lockstep::errc;
using nlohmann::json;

namespace {

constexpr proof_kind kind{lockstep::koala_bear::modulus, false};

std::string sample(const char* suffix) {
  return read_file(data_folder() / "assist" / (std::string("three-columns.") + suffix));
}

/// The sample problem with `value`, as it is written, in place of one key's.
std::string with(const char* key, const std::string& value) {
  json problem = json::parse(sample("problem.json"));
  problem.erase(key);
  return "{\"" + std::string(key) + "\":" + value + "," + problem.dump().substr(1);
}

void check_refused(const std::string& text, const std::string& message) {
  const lockstep::error failure = error_from([&] { parse_problem(text, "p.json"); });
  BOOST_CHECK(failure.code() == errc::bad_input);
  BOOST_CHECK_MESSAGE(mentions(failure, "p.json: " + message), failure.what());
}

void check_rejected(const std::string& bytes, const char* name, const char* message) {
  const lockstep::error failure = error_from([&] { parse_proof(bytes, name, kind); });
  BOOST_CHECK(failure.code() == errc::rejected);
  BOOST_CHECK_MESSAGE(mentions(failure, message), failure.what());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(a_broken_problem_names_the_file_the_key_and_the_cause) {
  check_refused(" \n", "the file is empty");
  check_refused("[]", "expected an object, found a list");
  check_refused("{}", "field: the key is missing");
  check_refused(sample("problem.json").substr(0, 100), "z_row: not valid JSON");
  check_refused(sample("problem.json") + "x", "not valid JSON");
  check_refused(sample("problem.json") + std::string(1, '\0') + "x", "not JSON in UTF-8");
  check_refused(with("note", std::string(100000, '[')), "note: more than the limit of 64 levels");
  check_refused(with("note", json(std::vector<int>(max_json_values)).dump()),
                "note: more than the limit of 1250000 values");
  check_refused(std::string(max_file_bytes + 1, ' '), "larger than the limit");
  check_refused(with("heights", "[1],\"heights\":[2]"), "heights: the key appears more than once");
  check_refused(with("field", R"("gold\u001b")"),
                R"(field: expected a known field, "koala-bear" or "baby-bear", found "gold\u001b")");
  check_refused(with("heights", "[]"), "heights: there are no columns");
  check_refused(with("heights", "7"), "heights: expected a list, found 7");
  check_refused(with("heights", "[1,-2]"), "heights[1]: -2 is negative");
  check_refused(with("heights", "[1.5]"), "heights[0]: 1.5 is fractional");
  check_refused(with("heights", R"(["1"])"), "heights[0]: expected a whole number");
  check_refused(with("heights", "[18446744073709551616]"), "heights[0]: 1.8446744073709552e+19 is so high");
  check_refused(with("heights", "[9223372036854775808,9223372036854775808]"), "heights: their sum overflows");
  check_refused(with("heights", "[1,1,1,1,1]"), "z_col: too short");
  check_refused(with("z_row", "[[0,0,0,2130706433]]"), "z_row[0][3]: 2130706433 is outside the field");
  check_refused(with("transcript", "[4294967297]"), "transcript[0]: 4294967297 is outside the field");
  check_refused(with("z_index", "[[1,2,3]]"), "z_index[0]: an extension element has four parts, not 3");
}

BOOST_AUTO_TEST_CASE(the_way_a_file_was_saved_changes_nothing) {
  const auto resave = [](const std::string& text) {
    json object = json::parse(text);
    object["comment"] = {{"heights", {-1, nullptr}}};
    std::string saved = "\xef\xbb\xbf";
    for (const char c : object.dump(4)) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
  };
  const stored_proof expected = parse_proof(sample("proof.json"), "a.json", kind);
  BOOST_CHECK(parse_proof(resave(sample("proof.json")), "a.json", kind) == expected);
  const auto input = parse_problem(resave(sample("problem.json")), "p.json");
  lockstep::jagged::workspace memory;
  input->prove(memory);
  BOOST_CHECK(input->last_proof() == expected);
}

BOOST_AUTO_TEST_CASE(a_malformed_proof_is_refused) {
  const std::string good = sample("proof.bin");
  for (std::size_t size = 0; size < good.size(); ++size) check_rejected(good.substr(0, size), "a.bin", "cut short");
  check_rejected(good + '\0', "a.bin", "trailing bytes");
  check_rejected(std::string(8, '\xff') + good.substr(8), "a.bin", "claims a length of 18446744073709551615");
  check_rejected(good.substr(0, 16) + std::string("\1\0\0\x7f", 4) + good.substr(20), "a.bin", "not below the prime");

  json proof = json::parse(sample("proof.json"));
  proof["point"][1][0] = proof["point"][1][0].get<std::uint64_t>() + kind.modulus;
  check_rejected(proof.dump(), "a.json", "point[1][0]");
  proof["round_polynomials"][2].erase(0);
  check_rejected(proof.dump(), "a.json", "round_polynomials[2]: a round polynomial has three coefficients, not 2");
}

BOOST_AUTO_TEST_CASE(no_changed_byte_of_a_proof_is_accepted) {
  const auto input = parse_problem(sample("problem.json"), "p.json");
  std::string bytes = sample("proof.bin");
  input->verify(parse_proof(bytes, "pipe", kind));
  for (char& byte : bytes) {
    byte ^= 1;
    BOOST_CHECK(error_from([&] { input->verify(parse_proof(bytes, "a.bin", kind)); }).code() == errc::rejected);
    byte ^= 1;
  }
  stored_proof proof = parse_proof(sample("proof.json"), "pipe", kind);
  proof.next_challenge = stored_element{};
  BOOST_CHECK(mentions(error_from([&] { input->verify(proof); }), "next_challenge"));
}

BOOST_AUTO_TEST_CASE(a_difference_is_named_by_its_first_round_and_value) {
  const stored_proof a = parse_proof(sample("proof.json"), "a.json", kind);
  stored_proof b = a;
  BOOST_CHECK(!first_difference(a, b));
  b.assist.final_value = {};
  b.assist.point.rbegin()[4] = {};
  BOOST_CHECK(first_difference(a, b).value_or("").starts_with("round 4, challenge: "));
  b.assist.round_polynomials[1][2] = {1, 2, 3, 4};
  BOOST_CHECK_EQUAL(first_difference(b, a).value_or(""),
                    "round 1, coefficient 2: [1,2,3,4] against [1205274144,1264455271,937271710,1140998009]");
}

BOOST_AUTO_TEST_SUITE_END()
