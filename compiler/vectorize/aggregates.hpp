// A lane holds one scalar, but calls take and give structs, and so do some of LLVM's intrinsics.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Leaves the instructions on structs unused. A call goes through a function that takes the scalars, and writes its
/// result to a variable.
void split_aggregates(Function& thread);

}  // namespace lockstep::compiler
