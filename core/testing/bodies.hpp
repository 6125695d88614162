#pragma once

#include <lockstep/testing/compare.hpp>

namespace lockstep::testing::detail {

/// Runs the current variant's copy of the body. Returns whether any code ran that was compiled for that variant alone.
bool run_body(const case_body& body, trial& run);

}  // namespace lockstep::testing::detail
