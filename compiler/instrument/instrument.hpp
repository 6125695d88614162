// Makes code tell the checker of what it does to memory.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Every access, fence and call of a prepared function, each with its place in the source.
void instrument_device(Function& function);

/// The same for a kernel that is to be vectorised. What a gang does in step gets hooks whose names start with `gang_`.
void instrument_for_gangs(Function& function);

/// Accesses at a constant offset outside a local variable. Call it before each pass that would drop them.
void instrument_lost_accesses(Function& function);

/// The accesses that may be to the device's memory.
void instrument_host(Function& function);

/// The host's own accesses to its twin of a device variable. Correct code has none, so every build gets this.
void instrument_twin(GlobalVariable& twin, StringRef title);

/// Counts the lines and branches of the program's own code, before any is inlined.
void instrument_coverage(Module& module);

/// What that would count, each as `LINE COLUMN ARM FILE` and a zero byte.
std::string list_coverage_points(Module& module);

}  // namespace lockstep::compiler
