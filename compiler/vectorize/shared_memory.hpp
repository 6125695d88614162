// What the plugin knows of shared memory, which is thread-local storage.
#pragma once

#include "steps.hpp"

namespace lockstep::split {

bool is_in_shared_memory(const Value* address);

/// lockstep-cc makes a function's `extern __shared__` array a static reference, which is bound on first use. In `copy`,
/// which is not yet optimised, this puts the array's address in its place.
void resolve_dynamic_shared(Function& copy);

/// An index into shared memory or a thread's array is far from wrapping, or the access would be out of bounds.
/// This gives each such index a sign extension of its own, for which `is_short_index` holds.
void mark_short_indices(Function& thread);

bool is_short_index(const Instruction& extension);

}  // namespace lockstep::split
