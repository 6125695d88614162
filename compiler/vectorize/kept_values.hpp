// What becomes of the values that a lane makes in one turn and uses in a later one.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// Mends each use that its value no longer dominates. What can be computed before `start` moves there, and so keeps
/// its shape. The rest goes through the thread's own memory.
void keep_values_across_turns(Function& thread, Instruction& start);

}  // namespace lockstep::compiler
