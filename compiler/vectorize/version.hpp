// The blocks that one compiled version of a kernel serves, and the vectors that it runs them in.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

using block_shape = std::array<unsigned, 3>;

struct vector_options {
  instruction_set processor;
  std::optional<block_shape> block;  ///< The one shape to serve. Without it, the code serves most.
  bool may_ask_for_distinct_buffers = false;
  bool checked = false;
};

struct version {
  instruction_set processor;
  unsigned lanes;  ///< Of a gang.
  bool whole;      ///< It serves only blocks whose width is a multiple of that, so no gang has spare lanes.
  /// The extents that it demands of a block, and 0 where it takes any.
  block_shape extents;
  /// The one shape that it serves instead, if that has gangs which span rows. `extents` then has its threads in one
  /// row.
  std::optional<block_shape> folded = std::nullopt;
  bool checked = false;
};

/// The versions worth having of a thread function, to be tried in this order.
std::vector<version> choose_versions(Function& thread, const vector_options& options, bool needs_warps);

/// The `threadIdx` of the thread that a version takes to be at `place`.
std::array<Value*, 3> thread_index_at(IRBuilder<>& builder, const version& chosen, std::array<Value*, 3> place);

/// Tells `thread` what holds for the blocks that `chosen` serves.
void specialise(Function& thread, const version& chosen);

/// Whether `chosen` serves a block of these extents.
Value* serves(IRBuilder<>& builder, const version& chosen, ArrayRef<Value*> extents);

}  // namespace lockstep::compiler
