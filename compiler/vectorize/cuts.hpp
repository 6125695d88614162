// The places at which a gang stops until the block's other gangs have come as far.
#pragma once

#include "shapes.hpp"
#include "steps.hpp"

namespace lockstep::compiler {

struct cut {
  BasicBlock* before;  ///< Leads only to `after`, and nothing else does.
  BasicBlock* after;
  bool is_pause;         ///< Others may be waiting at a later cut while gangs go on from this one.
  bool partial = false;  ///< Some gangs may never come to it.
  bool repeats = false;  ///< It is in a loop.
};

/// Among the gangs of a block. Only the kernel's arguments are taken to read the same for all.
shape shape_among_gangs(const Value& value, const shapes& known);

/// A gang that ran through a grid-stride loop, or down a column, alone would take a little from each of many distant
/// pages. So each such loop gets a pause in every turn, which moves the loop over gangs inside it, and fetches for its
/// later turns. Returns how many there are.
unsigned pause_in_striding_loops(Function& gang);

/// Turns the calls of barriers and pauses into cuts, in the order in which to resume them: pauses first.
std::vector<cut> make_cuts(Function& gang);

/// Its number, or the number of cuts if there is none.
unsigned cut_after(const BasicBlock* block, ArrayRef<cut> cuts);

/// The blocks that a gang may run from `starts` on, before it stops.
SetVector<BasicBlock*> blocks_up_to_cuts(ArrayRef<BasicBlock*> starts, ArrayRef<cut> cuts);

}  // namespace lockstep::compiler
