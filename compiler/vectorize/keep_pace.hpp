// A GPU's warps advance together, so programs get away with reading shared memory, making warp calls or going round
// a loop, and writing it again with no barrier between. A gang that ran that far alone would overwrite what the others
// have yet to read.
#pragma once

#include "shapes.hpp"

namespace lockstep::compiler {

/// Adds a barrier before each such write, wherever the block's threads are sure to reach it together, unless one
/// may wait for another.
void keep_warps_in_pace(Function& thread, const control_flow& flow, unsigned lanes);

}  // namespace lockstep::compiler
