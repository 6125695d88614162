// The kit catches planted differences, among variants and against recordings, and says what they are.
#include <cfloat>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <lockstep/cpu/arithmetic/bfloat16.hpp>
#include <lockstep/cpu/arithmetic/half.hpp>
#include <lockstep/field/extension.hpp>
#include <lockstep/testing/boost_test.hpp>

#include "planted.hpp"

using namespace lockstep::testing;
using indices = std::vector<std::size_t>;

namespace {

report with(fault planted, const options& how = {.size = 1000}) {
  return compare("sums", [=](trial& t) { neighbour_sums(t, planted); }, how);
}

/// Baseline gives `b`, and the other variants `a`.
template <class T>
report pair_of(T a, T b, float_rule rule = exact) {
  return compare("pair", [=](trial& t) { t.result("x", std::vector{on_baseline() ? b : a}, rule); });
}

template <class T>
bool agree(T a, T b, float_rule rule = exact) {
  return pair_of(a, b, rule).outcome != outcome::failed;
}

void expect_failure(const report& found, const std::string& text) {
  BOOST_TEST((found.outcome == outcome::failed && says(found, text)), found.text << "should fail with: " << text);
}

void expect_pass(const report& found) { BOOST_TEST((found.outcome == outcome::passed), found.text); }

boost::test_tools::assertion_result has_avx2(boost::unit_test::test_unit_id /*unused*/) {
  return static_cast<bool>(lockstep::probe(lockstep::variant::avx2));
}

struct every_isa {
  setting isa{"LOCKSTEP_CPU_ISA", ""};
};

/// A folder for recordings. They are made on the GPU if there is one.
struct recorder : every_isa {
  recorder() { BOOST_REQUIRE(mkdtemp(folder.data()) != nullptr); }
  recorder(const recorder&) = delete;
  recorder& operator=(const recorder&) = delete;
  ~recorder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  [[nodiscard]] std::string path() const { return folder + "/new/sums.recording"; }
  [[nodiscard]] std::string text() const { return (std::ostringstream() << std::ifstream(path()).rdbuf()).str(); }
  void set_text(const std::string& text) const { std::ofstream(path()) << text; }

  void copy_stored(const std::string& name) const {
    const char* const stored = std::getenv("LOCKSTEP_RECORDINGS");
    BOOST_REQUIRE_MESSAGE(stored != nullptr, "LOCKSTEP_RECORDINGS must name tests/data/recordings");
    std::filesystem::create_directory(folder + "/new");
    set_text((std::ostringstream() << std::ifstream(stored + ("/" + name)).rdbuf()).str());
    BOOST_REQUIRE_MESSAGE(!text().empty(), name << " is missing");
  }

  [[nodiscard]] report replay(fault planted = fault::none, options how = {.size = 1000}) const {
    how.recording = path();
    return with(planted, how);
  }

  [[nodiscard]] report record(fault planted = fault::none, const options& how = {.size = 1000}) const {
    const setting mode("LOCKSTEP_RECORD", std::string(name(lockstep::current_backend())).c_str());
    return replay(planted, how);
  }

  std::string folder = std::filesystem::temp_directory_path() / "lockstep kit-XXXXXX";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(comparing, every_isa, *boost::unit_test::precondition(has_avx2))

BOOST_AUTO_TEST_CASE(a_correct_kernel_passes) {
  const report found = with(fault::none, {.size = 1000, .seeds = 3});
  BOOST_TEST((found.outcome == outcome::passed && says(found, "avx2, baseline agree")), found.text);
}

BOOST_AUTO_TEST_CASE(a_difference_is_named_and_shrunk) {
  const report found = with(fault::wrong_on_baseline, {.size = 1000, .seed = 12});
  expect_failure(found, "output \"out\": 482 of 1000 elements differ\n    [37] ");
  expect_failure(found, "LOCKSTEP_TEST_SEED=12");
  BOOST_TEST((found.seed == 12 && found.size == 38 && found.differences.at(0).indices == indices{37}));
  BOOST_TEST((with(fault::wrong_on_baseline, {.size = 1000, .size_step = 32}).size == 64));
}

BOOST_AUTO_TEST_CASE(a_case_in_a_kernel_source_runs_as_each_variant) {
  expect_failure(compare_compilations(), "[0] 0 against 1");
}

BOOST_AUTO_TEST_CASE(stray_accesses_are_caught) {
  const report past = with(fault::writes_past_the_end);
  expect_failure(past, "\"out\", of 1000 elements, had its guard bytes overwritten at index 1002");
  BOOST_TEST((past.size == 100));
  expect_failure(with(fault::writes_before_the_start), "overwritten at index -1");
  expect_failure(with(fault::changes_its_input), "was changed at index 5");
  expect_failure(with(fault::skips_the_last), "[999] 2779096485 against 1515870810 (never written");
  expect_failure(with(fault::reads_past_the_end), "1 of 1000 elements differ");
  const setting backend("LOCKSTEP_BACKEND", "cpu");
  const setting only("LOCKSTEP_CPU_ISA", "baseline");
  expect_failure(with(fault::skips_the_last, {.size = 9, .thread_orders = 1}), "never written");
}

BOOST_AUTO_TEST_CASE(a_refused_launch_fails_its_own_case_only) {
  expect_failure(with(fault::is_refused), "the launch of");
  expect_pass(with(fault::none));
}

BOOST_AUTO_TEST_CASE(thread_orders_show_a_race) {
  const setting backend("LOCKSTEP_BACKEND", "cpu");
  expect_pass(with(fault::lacks_a_barrier, {.size = 1000, .thread_orders = 1}));
  const report found = with(fault::lacks_a_barrier);
  expect_failure(found, "with threads reversed");
  BOOST_TEST((found.size == 2), found.text);  // One block, whose shared memory must not hold the last run's values.
}

BOOST_AUTO_TEST_CASE(shapes_are_compared_unless_they_may_matter) {
  const auto body = [](trial& t) { neighbour_sums(t, fault::needs_even_blocks, {t.grid(), t.block()}); };
  options how{.size = 100, .shapes = {{1, 32}, {3, 64}, {2, 33}}};
  expect_failure(compare("shapes", body, how), "grid 2x1x1, block 33x1x1");
  how.depends_on_shape = true;
  expect_pass(compare("shapes", body, how));
}

BOOST_AUTO_TEST_CASE(many_seeds_find_a_rare_fault_and_one_repeats_it) {
  const auto body = [](trial& t) {
    t.result("x", std::vector{int{t.random<int>("dice", 1, 0, 99)[0] == 50 && on_baseline()}});
  };
  BOOST_TEST((compare("rare", body).outcome != outcome::failed));
  const report found = compare("rare", body, {.seeds = 5000, .thread_orders = 1});
  expect_failure(found, "FAILED with seed " + std::to_string(found.seed));
  const setting seed("LOCKSTEP_TEST_SEED", std::to_string(found.seed).c_str());
  expect_failure(compare("rare", body), "FAILED with seed " + std::to_string(found.seed));
}

BOOST_AUTO_TEST_CASE(floats_follow_their_rule) {
  for (const float_rule rule : {exact, ulps(~0ULL), tolerance(DBL_MAX, 1)}) {
    BOOST_TEST(agree(NAN, -std::nanf("7"), rule));
    BOOST_TEST(!agree(NAN, 0.0F, rule));
    BOOST_TEST(!agree(NAN, INFINITY, rule));
    BOOST_TEST(agree(INFINITY, INFINITY, rule));
    BOOST_TEST(!agree(FLT_MAX, INFINITY, rule));
    BOOST_TEST(!agree(-INFINITY, INFINITY, rule));
  }
  expect_failure(pair_of(0.0F, -0.0F), "[0] 0 against -0");
  BOOST_TEST((agree(0.0, -0.0, ulps(0)) && agree(0.0, -0.0, tolerance(0))));
  expect_failure(pair_of(1.0F, 1 + 3 * FLT_EPSILON, ulps(2)), "1 against 1.0000004 (3 ULP)");
  BOOST_TEST(agree(1.0F, 1 + 3 * FLT_EPSILON, ulps(3)));
  BOOST_TEST((agree(-DBL_TRUE_MIN, DBL_TRUE_MIN, ulps(2)) && !agree(-DBL_TRUE_MIN, DBL_TRUE_MIN, ulps(1))));
  BOOST_TEST((agree(8.0, 6.0, tolerance(1, 0.125)) && agree(6.0, 8.0, tolerance(1, 0.125))));
  BOOST_TEST((!agree(8.0, 5.99, tolerance(1, 0.125)) && !agree(DBL_MAX, -DBL_MAX, tolerance(0, 1.5))));
}

BOOST_AUTO_TEST_CASE(values_print_as_their_type) {
  using field = lockstep::koala_bear;
  using element = lockstep::extension<field>;
  struct point {
    float x, y;
  };
  struct mixed {
    short x;
    char y, z;
  };
  expect_failure(pair_of<signed char>(-128, 127), "-128 against 127");
  expect_failure(pair_of(~0ULL, ~0ULL - 1), "18446744073709551615 against 18446744073709551614");
  expect_failure(pair_of(element::one(), -element::one()), "(1, 0, 0, 0) against (2130706432, 0, 0, 0)");
  expect_failure(pair_of(field{}, field::from_montgomery(field::modulus)), "0 against the unreduced word 0x7f000001");
  expect_failure(pair_of(__half(-1.5F), __half(-1.5F - 0x1p-9F), ulps(1)), "-1.5 against -1.5019531 (2 ULP)");
  expect_failure(pair_of(__half(0x1p-24F), __half(INFINITY), tolerance(1e9)), "5.9604645e-08 against inf");
  expect_failure(pair_of(__nv_bfloat16(3.0F), __nv_bfloat16(3.015625F)), "3 against 3.015625 (1 ULP)");
  expect_failure(pair_of(point{1, NAN}, point{2, NAN}), "(1, nan) against (2, nan)");
  expect_failure(pair_of(mixed{1, 2, 3}, mixed{1, 2, 16}), "against (0x1, 0x0, 0x2, 0x10)");
}

BOOST_AUTO_TEST_CASE(seeded_values_keep_to_their_range_and_name) {
  const auto body = [](trial& t) {
    const std::vector<short> some = t.random<short>("a", 500, -3, 4);
    BOOST_TEST((*std::ranges::min_element(some) == -3 && *std::ranges::max_element(some) == 4));
    BOOST_TEST((some != t.random<short>("b", 500, -3, 4) && some == t.random<short>("a", 500, -3, 4)));
    BOOST_TEST(
        std::ranges::all_of(t.random<double>("c", 500, -DBL_MAX, DBL_MAX), [](double x) { return std::isfinite(x); }));
    BOOST_TEST(std::ranges::all_of(t.random<float>("d", 500, 2, 3), [](float x) { return x >= 2 && x <= 3; }));
  };
  BOOST_TEST(says(compare("ranges", body, {.seeds = 2}), "skipped: the case has no output"));
}

BOOST_AUTO_TEST_CASE(nothing_to_compare_with_is_skipped) {
  BOOST_TEST((with(fault::none, {.size = 0}).outcome == outcome::skipped));
  BOOST_TEST((pair_of(1, 1).outcome == outcome::skipped));  // The same code ran each time.
  const setting backend("LOCKSTEP_BACKEND", "cpu");
  const setting only("LOCKSTEP_CPU_ISA", "baseline");
  const report alone = with(fault::wrong_on_baseline);
  BOOST_TEST((alone.outcome == outcome::skipped && says(alone, "without avx2: LOCKSTEP_CPU_ISA is baseline")));
  BOOST_TEST((conclude(alone) == 77 && conclude() == 77 && conclude(report{}, alone) == 1));
}

BOOST_AUTO_TEST_CASE(misuse_is_a_failure_that_names_its_cause) {
  expect_failure(with(fault::none, {}), "its options have none");
  expect_failure(with(fault::none, {.size = 1, .seeds = 0}), "at least 1");
  expect_failure(pair_of(1, 1, ulps(1)), "has no floats");
  expect_failure(pair_of(1.0, 1.0, tolerance(NAN)), "not finite");
  expect_failure(compare("x", [](trial& t) { (void)t.input<int>("a", 1, 2, 1); }), "range that is empty");
  expect_failure(compare("x", [](trial& t) { (void)t.output<int>("a", ~0ULL / 4); }), "larger than any memory");
  expect_failure(compare("x", [](trial& t) { t.result("a\n", std::vector{1}); }), "control character");
  expect_failure(compare("x", [](trial& t) { t.result("a", std::vector{t.output<int>("a", 1)}); }), "names two arrays");
  expect_failure(compare("x", [](trial& t) { t.result("a", std::vector<int>(on_baseline() ? 1 : 2)); }),
                 "2 elements against 1");
  expect_failure(compare("x", [](trial& t) { (void)t.input("a", std::vector{int{on_baseline()}}); }),
                 "is not the same");
  if (!lockstep::probe(lockstep::variant::cuda)) {
    const setting backend("LOCKSTEP_BACKEND", "cuda");
    expect_failure(with(fault::none), "cuda is not available");
  }
  const setting seed("LOCKSTEP_TEST_SEED", "-1");
  expect_failure(with(fault::none), "LOCKSTEP_TEST_SEED is '-1'");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(recordings, recorder, *boost::unit_test::precondition(has_avx2))

BOOST_AUTO_TEST_CASE(a_recording_catches_what_all_variants_share) {
  expect_pass(with(fault::wrong_everywhere));
  expect_pass(record());
  expect_failure(replay(fault::wrong_everywhere), "1 of 1000 elements differ\n    [700] ");
  const setting backend("LOCKSTEP_BACKEND", "cpu");
  const setting only("LOCKSTEP_CPU_ISA", "baseline");
  const setting more("LOCKSTEP_TEST_SEEDS", "3");
  BOOST_TEST(says(replay(), "passed: baseline and the recording"));
}

BOOST_AUTO_TEST_CASE(a_large_output_is_recorded_as_digests) {
  expect_pass(record(fault::none, {.size = 32000}));
  BOOST_TEST(text().size() < 2000U);
  expect_pass(replay(fault::none, {.size = 32000}));
  expect_failure(replay(fault::wrong_everywhere, {.size = 32000}), "within [0, 1000)");
}

BOOST_AUTO_TEST_CASE(a_recording_keeps_the_rule_for_floats) {
  const auto run = [&](const char* mode, float last, float_rule rule) {
    const setting record("LOCKSTEP_RECORD", mode);
    std::vector<float> values(1000);
    values.back() = last;
    const auto body = [&](trial& t) {
      t.result("x \"quoted\" \\", values, rule);
      t.result("empty", std::vector<int>());
    };
    return compare("floats", body, {.recording = path(), .recorded_bytes = 0});
  };
  BOOST_TEST(says(run("cpu", NAN, exact), "recorded"));
  expect_pass(run("", -NAN, exact));
  expect_failure(run("", NAN, ulps(1)), "is stale");
  BOOST_TEST(says(run("cpu", 1, ulps(1)), "recorded"));
  expect_pass(run("", 1 + FLT_EPSILON, ulps(1)));
  expect_failure(run("", 1 + 2 * FLT_EPSILON, ulps(1)), "[999] 1 against 1.0000002");
}

BOOST_AUTO_TEST_CASE(a_missing_or_stale_recording_fails) {
  expect_failure(replay(), "is missing");
  expect_failure(with(fault::none, {.size = 1, .recording = folder}), "cannot be read");
  expect_pass(record());
  expect_failure(replay(fault::none, {.size = 999}), "is stale: it has no run with seed 1, size 999");
  expect_failure(replay(fault::none, {.size = 1000, .seeds = 2}), "is stale: it has no run with seed 2");
  expect_failure(replay(fault::none, {.size = 1000, .revision = 1}), "is stale: it is of revision 0");
  const options how{.size = 1000, .recording = path()};
  const auto other_inputs = [](trial& t) {
    (void)t.input<unsigned>("in", t.size());
    t.result("out", std::vector<unsigned>(t.size()));
  };
  expect_failure(compare("sums", other_inputs, how), "is stale: input \"in\" is not the same");
  expect_failure(compare("other", other_inputs, how), "is stale: it is of the case \"sums\"");
}

BOOST_AUTO_TEST_CASE(any_damage_is_found_and_line_ends_are_none) {
  const options how{.size = 3};
  expect_pass(record(fault::none, how));
  const std::string good = text();
  for (std::size_t at = 0; at + 1 < good.size(); ++at) {
    set_text(good.substr(0, at));
    expect_failure(replay(fault::none, how), "is damaged");
    set_text(good.substr(0, at) + static_cast<char>(good[at] ^ 1) + good.substr(at + 1));
    expect_failure(replay(fault::none, how), "is damaged");
  }
  set_text("lockstep-recording 2\n");
  expect_failure(replay(fault::none, how), "it has version 2");
  std::string windows = "\xef\xbb\xbf";
  for (const char c : good.substr(0, good.size() - 1)) windows += c == '\n' ? "\r\n" : std::string(1, c);
  set_text(windows);
  expect_pass(replay(fault::none, how));
}

BOOST_AUTO_TEST_CASE(a_good_recording_is_not_overwritten) {
  expect_pass(record());
  const std::string good = text();
  for (const fault planted : {fault::wrong_on_baseline, fault::writes_past_the_end, fault::is_refused}) {
    expect_failure(record(planted), "Nothing was recorded");
  }
  BOOST_TEST((record(fault::none, {.size = 0}).outcome == outcome::skipped));
  if (!lockstep::probe(lockstep::variant::cuda)) {
    const setting mode("LOCKSTEP_RECORD", "cuda");
    expect_failure(replay(), "needs a GPU");
  }
  const setting mode("LOCKSTEP_RECORD", "cpu");
  const auto body = [](trial& t) { t.result("x", std::vector{1}); };
  expect_failure(compare("other", body, {.recording = path()}), "belongs to the case \"sums\"");
  BOOST_TEST(text() == good);

  copy_stored("histogram.recording");
  expect_failure(compare("histogram", body, {.recording = path()}), "is a GPU's");
  for (const char* const foreign : {"int main() {}\n", "lockstep-recording 2\n"}) {
    set_text(foreign);
    expect_failure(record(), "no recording of this version");
    BOOST_TEST(text() == foreign);
  }
  set_text(good.substr(0, 100));
  expect_pass(record());
  BOOST_TEST(text() == good);
}

BOOST_AUTO_TEST_CASE(version_1_is_read_and_written_as_ever) {
  const auto body = [](trial& t) {
    t.result("dice", t.random<short>("dice", t.size(), -3, 6));
    t.result("reals", t.random<float>("reals", t.size()), ulps(1));
    t.result("field", t.random<lockstep::extension<lockstep::koala_bear>>("field", 1));
    t.result("words", t.random<std::uint64_t>("words", 40));
  };
  const options how{.size = 4, .seed = 7, .recording = path(), .revision = 2, .recorded_bytes = 0};
  const auto runs = [](const std::string& all) {
    return all.substr(0, all.find("backend ")) + all.substr(0, all.find("checksum ")).substr(all.find("run "));
  };
  copy_stored("version-1.recording");
  const std::string stored = text();
  BOOST_TEST(says(compare("sample", body, how), "passed"));
  const setting mode("LOCKSTEP_RECORD", "cpu");
  BOOST_TEST(says(compare("sample", body, how), "recorded"));
  BOOST_TEST((text() != stored && runs(text()) == runs(stored)), text());
}

BOOST_AUTO_TEST_SUITE_END()

// CTest runs these by name, and reads what Boost.Test makes of them.
BOOST_AUTO_TEST_SUITE(adapter, *boost::unit_test::disabled())
BOOST_AUTO_TEST_CASE(passes) { boost_check({outcome::passed, "", 0, {}, {}}); }
BOOST_AUTO_TEST_CASE(skips) { boost_check({outcome::skipped, "", 0, {}, {}}); }
BOOST_AUTO_TEST_CASE(skips_then_fails) {
  boost_check({outcome::skipped, "", 0, {}, {}});
  boost_check({outcome::failed, "planted", 0, {}, {}});
}
BOOST_AUTO_TEST_CASE(fails_then_skips) {
  boost_check({outcome::failed, "planted", 0, {}, {}});
  boost_check({outcome::skipped, "", 0, {}, {}});
}
BOOST_AUTO_TEST_SUITE_END()
