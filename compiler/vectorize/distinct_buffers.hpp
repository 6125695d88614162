// Keeps in a register what a loop would load and store in every turn, because another of its buffers might overlap.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// `thread` is normalised. Returns a `kernel_code`'s `distinct_buffers`, which the code now counts on.
uint64_t keep_sums_in_registers(Function& thread, const pipelines& run);

}  // namespace lockstep::compiler
