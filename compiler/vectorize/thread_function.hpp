// Turns a kernel into a thread function: one function without calls, whose indices are arguments.
#pragma once

#include "flatten.hpp"

namespace lockstep::split {

/// `entry` takes the address of the kernel's arguments, which have `body_bytes`.
Function* make_thread_function(Function& entry, uint64_t body_bytes, flattener& flatten, const pass_runner& run);

/// Unrolls small loops, and leaves only what the later steps know: two-way branches, one return, scalar values, and
/// loops that have one latch and hand on their values through phis.
void normalise(Function& thread, flattener& flatten, const pass_runner& run);

}  // namespace lockstep::split
