// Atomics and waits, on a machine where one core runs all of a block's threads in turn.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Whether the address is known to be in the block's shared memory.
bool is_in_shared_memory(const Value* address);

/// Null unless it is an atomic access.
Value* atomic_address(Instruction& instruction);

/// In shared memory it becomes plain loads and stores. Elsewhere a sum of floats gets the GPU's flushing.
void expand_atomic(Instruction& atomic, bool in_shared_memory);

/// Whether that calls it. Its loop only tries again, and is no wait.
bool is_atomic_body(const Function& function);

/// Whether what the load finds decides when a loop around it ends.
bool decides_a_loop(const Instruction& load, const LoopInfo& loops);

/// On fibers, a thread that repeats an atomic, a fence or a volatile load lets the others run now and then.
void yield_in_spins(Function& function);

}  // namespace lockstep::compiler
