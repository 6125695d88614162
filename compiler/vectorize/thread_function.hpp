// Turns a kernel into a thread function: one function with few calls, whose indices are arguments.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// How the lanes of a gang will run. See turns.hpp.
enum class pacing { in_step, by_turns };

/// `entry` is prepared, and takes the address of the kernel's arguments. It stays as it is. For lanes that take turns,
/// the function tells the runtime of its polls, and its warp calls get no bodies yet.
Function* make_thread_function(Function& entry, pacing lanes, bool checked, const pipelines& run);

/// Unrolls small loops, and leaves only what the later steps know: two-way branches, one return, scalar values, and
/// loops that have one latch and hand on their values through phis.
void normalise(Function& thread, const pipelines& run);

/// It leaves the function normalised.
void give_warp_calls_bodies(Function& thread, const pipelines& run);

}  // namespace lockstep::compiler
