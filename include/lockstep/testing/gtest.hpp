// Hands a report to GoogleTest.
#pragma once

// Such a source is compiled for each variant, whose tests would register late and repeatedly, or never.
#ifdef LOCKSTEP_DETAIL_SEALED
#error \
    "Keep GoogleTest's tests out of lockstep_add_kernels: put them in a plain .cpp file, and the case in the kernel source"
#endif

#include <source_location>

#include <gtest/gtest.h>

#include <lockstep/testing/compare.hpp>

namespace lockstep::testing {

/// Passes, fails or skips the running test, which goes on.
inline void gtest_expect(const report& found, const std::source_location& where = std::source_location::current()) {
  if (found.outcome == outcome::failed) ADD_FAILURE_AT(where.file_name(), static_cast<int>(where.line())) << found.text;
  if (found.outcome == outcome::skipped) GTEST_SKIP() << found.text;
}

}  // namespace lockstep::testing
