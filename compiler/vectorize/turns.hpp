// Where the lanes of a warp cannot simply run in step, they take turns. That stretch of the code becomes one loop. In
// each turn the lanes at one place go on, until they wait, go round a loop, or come to where others will join them.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// `thread` is normalised, and its warp calls have no bodies yet. A gang must be a warp.
void take_turns(Function& thread);

}  // namespace lockstep::compiler
