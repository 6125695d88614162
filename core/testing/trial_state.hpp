#pragma once

#include <lockstep/runtime/allocation.hpp>

#include "snapshot.hpp"

namespace lockstep::testing::detail {

struct guarded_array {
  detail::role role;
  element_type type;
  std::size_t count;
  std::string initial;  ///< The bytes of an input.
  lockstep::detail::allocation memory;
};

struct trial_state {
  std::uint64_t seed;
  std::optional<std::size_t> size;
  std::optional<launch_shape> shape;
  char fill;
  snapshot taken = {};
  std::map<std::string, guarded_array> arrays = {};
};

/// Waits for the case's kernels and fetches its outputs. Returns a line for each array that was written where it must
/// not be.
std::string finish(trial_state& state);

/// Throws unless `name` fits on a line of a report or a recording.
void check_name(std::string_view name);

}  // namespace lockstep::testing::detail
