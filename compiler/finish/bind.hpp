// Makes device code reach all that it needs through its `kernel_context`.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Gives each function the context as a first argument, and takes from that the indices, the shared variables, the
/// symbols and the services. The functions keep their names, and constants keep pointing to them.
void bind_to_context(Module& module, bool checked);

}  // namespace lockstep::compiler
