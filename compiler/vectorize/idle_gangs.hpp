// Turns tests such as `threadIdx.x < half` into the bounds of the loops over gangs.
//
// A gang is idle in a region if it had no effect there, and every branch that it took would be taken by all gangs with
// the same x or a higher one. Those would then do nothing either, so the loop over gangs ends.
#pragma once

#include "crossings.hpp"

namespace lockstep::compiler {

/// Clears `idle` at the branches where a gang further right might go another way. `known` is among gangs.
/// Returns how many branches bound the index.
unsigned note_branches(Function& gang, const shapes& known, AllocaInst& idle);

/// Clears `idle` wherever a gang has an effect, or saves a value of its own.
void note_effects(Function& gang, const crossings& kept, AllocaInst& idle);

}  // namespace lockstep::compiler
