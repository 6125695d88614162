// Makes code tell the checker of what it does to memory.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Every access, fence and call of a prepared function, each with its place in the source.
void instrument_device(Function& function);

/// The accesses that may be to the device's memory.
void instrument_host(Function& function);

}  // namespace lockstep::compiler
