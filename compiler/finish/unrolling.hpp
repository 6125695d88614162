// Unrolls the loops that a GPU's compiler would, while the function stays quick to compile.
#pragma once

#include "pipelines.hpp"

namespace lockstep::compiler {

/// A GPU needs `#pragma unroll` to keep arrays in registers. A gang's arrays are vectors in memory in any case, so
/// past a budget the largest such loops stay loops. That depends on nothing but the function.
void unroll_loops(Function& function, const pipelines& run);

}  // namespace lockstep::compiler
