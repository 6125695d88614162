// Finds the loops in which each thread walks along a row of its own. A square of the lanes' next elements is then read
// ahead, or written behind, with one access for each lane and a transposition.
#pragma once

#include "shapes.hpp"

namespace lockstep::compiler {

/// Of a load or store that moves on by its own size in every turn. All are values of the thread function.
struct row_walk {
  Value* start;           ///< Its address in the first turn.
  Value* is_alone;        ///< Whether its index does not wrap, and the loop's other accesses let it run early or late.
  Value* turn;            ///< From 0.
  Value* in_whole_tiles;  ///< Whether the turn's tile ends before the loop does.
};

using row_walks = DenseMap<const Instruction*, row_walk>;

/// Adds the instructions that compute those, so `known` is out of date unless the result is empty. `tile_turns` is a
/// power of two.
row_walks find_row_walks(Function& thread, const shapes& known, unsigned tile_turns);

}  // namespace lockstep::compiler
