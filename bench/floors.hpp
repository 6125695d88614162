#pragma once

#include <lockstep/lockstep.hpp>

/// Permutes the 16 elements `count` times in one kernel, and waits. No sumcheck can overlap its permutations.
void permute_in_a_row(lockstep::buffer<lockstep::koala_bear>& sponge, unsigned count);
