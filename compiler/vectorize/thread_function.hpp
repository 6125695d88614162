// Turns a kernel into a thread function: one function without calls, whose indices are arguments.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// `entry` is prepared, and takes the address of the kernel's arguments. It stays as it is.
Function* make_thread_function(Function& entry, const pipelines& run);

/// Unrolls small loops, and leaves only what the later steps know: two-way branches, one return, scalar values, and
/// loops that have one latch and hand on their values through phis.
void normalise(Function& thread, const pipelines& run);

}  // namespace lockstep::compiler
