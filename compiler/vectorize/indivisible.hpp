// Moves what must run for one thread at a time into functions of its own, which the block function inlines again.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// A loop that tries a compare-and-swap again, with what it found there, waits for no one. In step, all of a gang's
/// lanes but one might fail in each turn. `thread` has simplified loops.
void outline_retry_loops(Function& thread);

/// Each function gives what its atomic finds.
void outline_atomics(Function& thread);

}  // namespace lockstep::compiler
