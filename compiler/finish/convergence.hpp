// Keeps a warp's lanes in step where that can show: at `__activemask`, and around volatile accesses.
//
// A gang is in step by itself. On fibers a lane waits at convergence points, which are numbered in the order of the
// code, and those at the lowest go on first (scheduler/convergence.hpp). So lanes that are behind catch up.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Leaves an unused `__activemask` before each volatile access that is not to a local, and nowhere else. That is
/// convergent, so no pass copies the access into the arms of a branch.
void pin_volatile_accesses(Function& function);

/// For the functions that run on fibers. It takes out the pins.
void place_convergence_points(ArrayRef<Function*> functions);

}  // namespace lockstep::compiler
