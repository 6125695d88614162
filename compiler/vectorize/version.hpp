// The blocks that one compiled version of a kernel serves, and the vectors that it runs them in.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

struct version {
  instruction_set processor;
  unsigned lanes;  ///< Of a gang.
  bool whole;      ///< It serves only blocks whose width is a multiple of that, so no gang has spare lanes.
  /// The extents that it demands of a block, and 0 where it takes any.
  std::array<unsigned, 3> extents;
};

using block_shape = std::array<unsigned, 3>;

/// The versions worth having of a thread function, to be tried in this order: for any block, or only for `block`.
std::vector<version> choose_versions(Function& thread, instruction_set processor, std::optional<block_shape> block);

/// Tells `thread` what holds for the blocks that `chosen` serves.
void specialise(Function& thread, const version& chosen);

/// Whether `chosen` serves a block of these extents.
Value* serves(IRBuilder<>& builder, const version& chosen, ArrayRef<Value*> extents);

}  // namespace lockstep::compiler
