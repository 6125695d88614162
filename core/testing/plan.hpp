// What a comparison runs, from its options, the environment and the machine.
#pragma once

#include <lockstep/runtime/backend.hpp>
#include <lockstep/testing/compare.hpp>

namespace lockstep::testing::detail {

/// A way to run a case.
struct side {
  lockstep::variant variant;
  unsigned order;  ///< Of the CPU's threads: 0 is forward, 1 reversed, and the rest are seeded.
};

struct plan {
  std::vector<side> sides;  ///< The others are compared with the first.
  std::string absent;       ///< A line for each variant that is left out, with the reason.
  std::uint64_t first_seed = 0;
  std::uint64_t seeds = 0;
  std::string recording;          ///< Its path; empty if the case has none.
  std::optional<backend> record;  ///< Whose outputs to write there.
};

/// Throws if the options or the environment are wrong, or name a backend that is missing.
plan make_plan(const options& how, bool gpu_only);

}  // namespace lockstep::testing::detail
