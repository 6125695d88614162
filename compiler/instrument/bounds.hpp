// The bounds that only the compiler knows: of local variables, and of the arrays in a shared struct or union.
#pragma once

#include "instrument/accesses.hpp"

namespace lockstep::compiler {

/// Whether the variable's address goes where its accesses can no longer be traced to it.
bool escapes(const AllocaInst& variable);

/// For a struct's copy to or from a local variable, clang gives the variable's alignment, and nvcc the struct's.
Align alignment_by_type(const memory_access& access);

/// Puts guards around a variable, and makes it known to the checker, which then sees all accesses to it.
void guard_local(AllocaInst& variable, const LoopInfo& loops);

/// Tests an access to any other. One that is out of bounds goes to the variable's start.
void bound_local_access(const memory_access& access, AllocaInst& variable, place_table& places);

/// Tests an access, if it is to an array that is a member of a shared variable.
void bound_member_access(const memory_access& access, place_table& places);

}  // namespace lockstep::compiler
