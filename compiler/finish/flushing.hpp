// A kernel that flushes all its subnormals can leave that to the processor, whose rule is the GPU's. In code it takes
// six more instructions for each.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Whether a kernel and all that it calls, which is all of `module`, give the same results on a processor that flushes.
bool suits_flushing_processor(Module& module);

/// Flushes the operands and results of the operations that are flagged for it, and drops all flags.
void flush_subnormals(Function& function, bool processor_flushes);

}  // namespace lockstep::compiler
