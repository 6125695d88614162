// Turns a gang function into the function that runs blocks: for each region between cuts, a loop over the gangs.
#pragma once

#include "gang_function.hpp"

namespace lockstep::compiler {

struct block_function {
  Function* code;  ///< Takes the kernel's arguments and a count, as a `kernel_code`'s `run_blocks` does.
  size_t regions;
  size_t saved_values;
  unsigned bounds;  ///< Tests of the index that can end a loop over gangs.
};

/// Uses `gang` up. If it `parts_at_barriers`, gangs may wait at different ones.
block_function make_block_function(const gang_function& gang, const version& chosen, bool parts_at_barriers);

}  // namespace lockstep::compiler
