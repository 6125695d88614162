// What a debugger needs of a kernel that was built with -G.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Leaves a function of the program's own as it was written, and adds `threadIdx` and its kin to its variables.
void keep_for_debugger(Function& function);

}  // namespace lockstep::compiler
