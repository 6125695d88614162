#include <future>
#include <numeric>

#include <boost/test/unit_test.hpp>

#include <lockstep/cpu/runtime_types.h>
#include <lockstep/cudify/sp1_status.h>

#include "cases.hpp"
#include "support/errors.hpp"

using cases::numbers;

namespace {

void expect_site(const lockstep::error& failure, int line) {
  BOOST_TEST(mentions(failure, "cases.cu:" + std::to_string(line) + ": "));
  BOOST_TEST(failure.where().line() == static_cast<unsigned>(line));
  BOOST_TEST((failure.backend() == lockstep::current_backend()));
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_macro_exists_and_gives_each_thread_its_indices) {
  numbers expected(48);
  std::iota(expected.begin(), expected.end(), 0);
  const auto found = cases::thread_numbers();
  BOOST_TEST(found.size() == 9U);
  for (const auto& [macro, values] : found) BOOST_TEST(values == expected, macro);
}

BOOST_AUTO_TEST_CASE(the_backend_is_named) {
  BOOST_TEST(cases::says_cuda() == (lockstep::current_backend() == lockstep::backend::cuda));
}

BOOST_AUTO_TEST_CASE(a_launch_takes_what_a_call_takes) {
  BOOST_TEST(cases::call_forms() == numbers({1, 2, 3, 4, 5, 6, 7}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_macro_is_one_statement) {
  BOOST_TEST(cases::unbraced_branches(true) == numbers({11, 0}));
  BOOST_TEST(cases::unbraced_branches(false) == numbers({0, 1}));
}

BOOST_AUTO_TEST_CASE(arguments_are_evaluated_once_and_copied_for_each_thread) {
  BOOST_TEST(cases::evaluations() == numbers({1, 1, 1, 15 * 11}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(an_empty_grid_is_skipped) { BOOST_TEST(cases::empty_grids() == numbers({0, cudaSuccess})); }

BOOST_AUTO_TEST_CASE(two_host_threads_launch_at_once) {
  auto other = std::async(std::launch::async, [variant = lockstep::current_variant()] {
    const lockstep::use_variant scope(variant);
    return cases::wrong_launches(3, 40);
  });
  BOOST_TEST(cases::wrong_launches(5, 17) == 0);
  BOOST_TEST(other.get() == 0);
}

BOOST_AUTO_TEST_CASE(only_a_checked_launch_calls_the_hooks) {
  BOOST_TEST(cases::hook_calls() == (cases::is_checked() ? "count/7/2 nothing/7/0 lambda/7/1 " : ""));
}

BOOST_AUTO_TEST_CASE(block_scan_needs_no_include) {
  const numbers sums = cases::block_scan();
  for (int i = 0; i < 64; ++i) BOOST_TEST(sums.at(i) == i * (i - 1) / 2);
}

BOOST_AUTO_TEST_CASE(emusync_keeps_a_warp_in_step) { BOOST_TEST(cases::warp_sum() == 31 * 32 / 2); }

BOOST_AUTO_TEST_CASE(a_refused_launch_is_not_forgotten) {
  int line = 0;
  if (cases::is_checked()) {
    const auto failure = error_from([&] { cases::launch_too_many_threads(line); });
    BOOST_TEST((failure.code().category() == lockstep::cuda_category()));
    BOOST_TEST(failure.kernel() == "nothing");
    BOOST_TEST(mentions(failure, "the launch of nothing failed"));
    expect_site(failure, line);
  } else {
    cases::launch_too_many_threads(line);
    BOOST_TEST(cases::take_last_error() != cudaSuccess);
  }
  BOOST_TEST(cases::take_last_error() == cudaSuccess);
}

BOOST_AUTO_TEST_CASE(an_earlier_error_is_not_blamed_on_the_launch) {
  int line = 0;
  if (cases::is_checked()) {
    const auto failure = error_from([&] { cases::launch_after_a_failed_call(line); });
    BOOST_TEST(failure.code().value() == cudaErrorMemoryAllocation);
    BOOST_TEST(failure.kernel().empty());
    BOOST_TEST(mentions(failure, "before the launch of nothing"));
    expect_site(failure, line);
  } else {
    cases::launch_after_a_failed_call(line);
    BOOST_TEST(cases::take_last_error() == cudaErrorMemoryAllocation);
  }
  BOOST_TEST(cases::take_last_error() == cudaSuccess);
}

BOOST_AUTO_TEST_CASE(cuda_check_checks_in_every_build) {
  int line = 0;
  const auto failure = error_from([&] { cases::check_after_a_failed_call(line); });
  BOOST_TEST(failure.code().value() == cudaErrorMemoryAllocation);
  expect_site(failure, line);
}

BOOST_AUTO_TEST_CASE(unwrap_throws_thrusts_error_with_the_whole_path) {
  BOOST_TEST(cases::unwrap(cudaSuccess).what.empty());
  const cases::thrust_failure failure = cases::unwrap(cudaErrorInvalidValue);
  BOOST_TEST(failure.code == cudaErrorInvalidValue);
  BOOST_TEST(failure.is_cuda_category);
  BOOST_TEST(failure.what == "a folder/a file.cu(7): cudaErrorInvalidValue: invalid argument");
}

BOOST_AUTO_TEST_CASE(ok_returns_a_status_that_its_pointer_identifies) {
  const auto message = [](cudaError_t code) {
    int evaluations = 0;
    bool went_on = false;
    const lockstep_status status = cases::ok(code, evaluations, went_on);
    BOOST_TEST(evaluations == 1);
    BOOST_TEST(went_on == (code == cudaSuccess));
    return status.message;
  };
  BOOST_CHECK(message(cudaSuccess) == LOCKSTEP_SUCCESS.message);
  BOOST_CHECK(message(cudaErrorNotReady) == LOCKSTEP_NOT_READY.message);
  BOOST_CHECK(message(cudaErrorNotReady) == CUDA_ERROR_NOT_READY_SLOP.message);
  BOOST_CHECK(message(cudaErrorMemoryAllocation) == LOCKSTEP_OUT_OF_MEMORY.message);
  BOOST_TEST(message(cudaErrorNotReady) == "device not ready");
  BOOST_TEST(message(cudaErrorMemoryAllocation) == "out of memory");
  BOOST_TEST(message(cudaErrorInvalidValue) == "invalid argument");

  BOOST_CHECK(cases::allocate_too_much().message == CUDA_OUT_OF_MEMORY.message);
  BOOST_TEST(cases::take_last_error() == cudaSuccess);
}

// Each of the rest spoils or ends its process. CTest runs them one by one, and reads what they print.

BOOST_AUTO_TEST_CASE(assertion, *boost::unit_test::disabled()) {
  int line = 0;
  const auto failure = error_from([&] {
    cases::launch_failing_assertion(line);
    cases::check_after_a_failed_call(line);
  });
  BOOST_TEST(failure.code().value() == cudaErrorAssert);
  BOOST_TEST(failure.kernel() == (cases::is_checked() ? "insist" : ""));
  expect_site(failure, line);
}

BOOST_AUTO_TEST_CASE(safe_call_no_sync, *boost::unit_test::disabled()) {
  cases::safe_call(cudaSuccess);
  cases::safe_call(cudaErrorInvalidValue);
}

BOOST_AUTO_TEST_CASE(safe_call, *boost::unit_test::disabled()) { cases::safe_call_before_a_fault_shows(); }
