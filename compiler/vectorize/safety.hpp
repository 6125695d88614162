// Proves that running a kernel's threads in gangs gives what fibers give, or says why it cannot.
#pragma once

#include "shapes.hpp"
#include "steps.hpp"

namespace lockstep::compiler {

/// The most that one thread's arrays may take.
constexpr uint64_t most_local_bytes = 4096;

/// Calls, computed jumps and the like. It needs no normalised function.
std::optional<refusal> check_effects(Function& thread);

/// Types and instructions that have no vector form, and large arrays.
std::optional<refusal> check_values(Function& thread);

/// Loops in which a thread may wait for another.
std::optional<refusal> check_waits(const control_flow& flow);

/// All threads of a block that have not returned must reach a barrier together, and all of a warp a warp call.
std::optional<refusal> check_meetings(const control_flow& flow, const shapes& in_gang);

/// What a thread does on its way out must be done before the others of its gang go on from a barrier or warp call.
std::optional<refusal> check_departures(const control_flow& flow, const shapes& in_gang);

/// A call that ends the block with a report, such as that of a failed assertion.
bool is_fault(const Instruction& instruction);

}  // namespace lockstep::compiler
