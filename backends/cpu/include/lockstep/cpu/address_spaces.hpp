// Which kind of memory a pointer points to, and addresses within one kind.
#pragma once

#include <lockstep/cpu/steps.hpp>
#include <lockstep/cpu/unsupported.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

inline namespace lockstep_cpu {

#define LOCKSTEP_IS_IN(name, space)                                                                              \
  inline unsigned name(const void* pointer) {                                                                    \
    return lockstep::detail::cpu::step::space_of(pointer) == lockstep::detail::cpu::memory_space::space ? 1 : 0; \
  }
LOCKSTEP_IS_IN(__isGlobal, global)
LOCKSTEP_IS_IN(__isShared, shared)
LOCKSTEP_IS_IN(__isCtaShared, shared)
LOCKSTEP_IS_IN(__isClusterShared, shared)  // A block is its own cluster.
LOCKSTEP_IS_IN(__isLocal, local)
#ifdef __CUDA__  // To host loops, it is an ordinary variable.
LOCKSTEP_IS_IN(__isConstant, constant)
#endif
#undef LOCKSTEP_IS_IN

LOCKSTEP_NO_FUNCTION("telling parameters from locals", __isGridConstant, unsigned, 0)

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

LOCKSTEP_BOTH_SIDES_END
