// The part of a thread function in which lanes must take turns.
#pragma once

#include "hazards.hpp"

namespace lockstep::compiler {

/// All lanes of a gang enter it together, and leave it only at `end`, or to return.
struct stretch {
  BasicBlock* before;  ///< The stretch starts with this block's branch.
  BasicBlock* end;     ///< It starts with a barrier. Null if all lanes return.
  block_set blocks;
};

/// The shortest that holds all of `found`. Each barrier must start a block.
stretch find_stretch(const control_flow& flow, const shapes& in_gang, const hazards& found);

}  // namespace lockstep::compiler
