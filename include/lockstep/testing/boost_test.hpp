// Hands a report to Boost.Test.
#pragma once

// Such a source is compiled for each variant, whose tests would register late and repeatedly, or never.
#ifdef LOCKSTEP_DETAIL_SEALED
#error \
    "Keep Boost.Test's tests out of lockstep_add_kernels: put them in a plain .cpp file, and the case in the kernel source"
#endif

#include <source_location>

#include <boost/test/results_collector.hpp>
#include <boost/test/unit_test.hpp>

#include <lockstep/testing/compare.hpp>

namespace lockstep::testing {

/// Passes, fails or skips the running test case, which goes on.
inline void boost_check(const report& found, const std::source_location& where = std::source_location::current()) {
  namespace unit = boost::unit_test;
  namespace tools = boost::test_tools::tt_detail;
  const bool skipped = found.outcome == outcome::skipped;
  tools::report_assertion(found.outcome == outcome::passed, unit::lazy_ostream::instance() << found.text,
                          unit::const_string(where.file_name()), where.line(), skipped ? tools::WARN : tools::CHECK,
                          tools::CHECK_MSG, 0);
  // Marking a test case as skipped clears its results, so one that has failed stays as it is.
  const unit::test_case& running = unit::framework::current_test_case();
  if (skipped && unit::results_collector.results(running.p_id).p_assertions_failed == 0U) {
    unit::results_collector.test_unit_skipped(running, found.text);
  }
}

}  // namespace lockstep::testing
