// Finds the loops in which each thread walks along a row of its own. A square of the lanes' next elements is then read
// ahead, or written behind, with one access for each lane and a transposition.
#pragma once

#include "shapes.hpp"
#include "version.hpp"

namespace lockstep::compiler {

/// Of a load or store that moves on by its own size in every turn. All are values of the thread function.
struct row_walk {
  Value* start;        ///< Its address in the first turn.
  Value* is_alone;     ///< Whether its index does not wrap, and the loop's other accesses let it run early or late.
  Value* turn;         ///< From 0.
  Value* tiled_turns;  ///< The first so many go through tiles.
};

using row_walks = DenseMap<const Instruction*, row_walk>;

struct tile_size {
  unsigned turns;  ///< A power of two.
  unsigned least;  ///< That are worth a last tile, which needs masks unless it is whole.
};

inline tile_size tile_for(const version& chosen) {
  return chosen.processor == instruction_set::avx512 ? tile_size{std::min(chosen.lanes, 16U), 6} : tile_size{8, 8};
}

/// Adds the instructions that compute those, so `known` is out of date unless the result is empty.
row_walks find_row_walks(Function& thread, const shapes& known, tile_size tile);

}  // namespace lockstep::compiler
