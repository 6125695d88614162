// Which kind of memory a pointer points to, and addresses within one kind.
#pragma once

#include <lockstep/cpu/steps.hpp>

inline namespace lockstep_cpu {

unsigned __isShared(const void* pointer);
unsigned __isLocal(const void* pointer);

/// Also true of a `__constant__` variable, which is an ordinary one here.
inline unsigned __isGlobal(const void* pointer) { return __isShared(pointer) == 0 && __isLocal(pointer) == 0 ? 1 : 0; }

__attribute__((unavailable("Lockstep cannot tell constant memory from global memory on a CPU"))) unsigned __isConstant(
    const void* pointer);
__attribute__((unavailable("Lockstep cannot tell a kernel's parameters from its locals on a CPU"))) unsigned
__isGridConstant(const void* pointer);

inline size_t __cvta_generic_to_shared(const void* pointer) {
  return lockstep::detail::cpu::step::shared_offset(pointer);
}
inline void* __cvta_shared_to_generic(size_t address) { return lockstep::detail::cpu::step::shared_pointer(address); }

inline size_t __cvta_generic_to_global(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
inline size_t __cvta_generic_to_constant(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
inline size_t __cvta_generic_to_local(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
inline void* __cvta_global_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
inline void* __cvta_constant_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
inline void* __cvta_local_to_generic(size_t address) { return reinterpret_cast<void*>(address); }

}  // namespace lockstep_cpu
