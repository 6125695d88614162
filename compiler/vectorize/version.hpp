// The blocks that one compiled version of a kernel serves, and the vectors that it runs them in.
#pragma once

#include "steps.hpp"

namespace lockstep::split {

enum class instruction_set { baseline, avx2, avx512 };

struct version {
  instruction_set processor;
  unsigned lanes;  ///< Of a gang.
  bool whole;      ///< It serves only blocks whose width is a multiple of that, so no gang has spare lanes.
  /// The extents that it demands of a block, and 0 where it takes any.
  std::array<unsigned, 3> extents;
};

/// The versions worth having of a thread function, to be tried in this order.
std::vector<version> choose_versions(Function& thread);

/// Tells `thread` what holds for the blocks that `chosen` serves.
void specialise(Function& thread, const version& chosen);

/// Whether `chosen` serves a block of these extents.
Value* serves(IRBuilder<>& builder, const version& chosen, ArrayRef<Value*> extents);

}  // namespace lockstep::split
