// Where the lanes' own arrays lie.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// Where only loads and stores reach an array, this puts the lanes' copies of each element side by side,
/// so that an index which all lanes share reaches one vector.
void interleave_arrays(Function& thread, unsigned lanes);

/// The distance between two lanes' copies of an element.
uint64_t lane_distance(const AllocaInst& array);

/// What one lane's copy takes.
uint64_t lane_bytes(const AllocaInst& array);

}  // namespace lockstep::compiler
