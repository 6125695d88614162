// How much local memory a thread of a GPU would need.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// The frames of a prepared kernel and of its deepest chain of direct calls. As with nvcc, recursion adds nothing.
uint64_t local_bytes_of(const Function& kernel);

}  // namespace lockstep::compiler
