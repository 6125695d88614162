// Indices that cannot wrap.
#pragma once

#include "finish/atomics.hpp"
#include "steps.hpp"

namespace lockstep::compiler {

/// An index into shared memory or a thread's array is far from wrapping, or the access would be out of bounds.
/// This gives each such index a sign extension of its own, for which `is_short_index` holds.
void mark_short_indices(Function& thread);

bool is_short_index(const Instruction& extension);

}  // namespace lockstep::compiler
