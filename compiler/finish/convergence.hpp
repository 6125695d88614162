// Keeps a warp's lanes in step where that can show: at `__activemask`, and around volatile accesses.
//
// A gang is in step by itself. On fibers a lane waits at convergence points, which are numbered in the order of the
// code, and those at the lowest go on first (scheduler/convergence.hpp). So lanes that are behind catch up.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Whether it is a volatile access, and not plainly to the thread's own variables.
bool is_shared_volatile(const Instruction& instruction);

/// Whether the function itself has such an access, or `__activemask`.
bool shows_convergence(const Function& function);

/// Leaves an unused `__activemask` before each such access, and nowhere else. That is convergent, so no pass copies the
/// access into the arms of a branch.
void pin_volatile_accesses(Function& function);

/// For the functions that run on fibers. It takes out the pins.
void place_convergence_points(ArrayRef<Function*> functions);

}  // namespace lockstep::compiler
