// What code does that the other lanes of its warp may see.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

constexpr StringLiteral active_mask_name = "lockstep_device_active_mask";

/// A set of these. Lanes make their ordered accesses in step.
using effects = unsigned;
constexpr effects plain_read = 1;
constexpr effects plain_write = 2;
constexpr effects ordered_read = 4;
constexpr effects ordered_write = 8;
constexpr effects needs_point = 16;
constexpr effects ordered_effects = ordered_read | ordered_write | needs_point;

using function_set = SmallPtrSet<const Function*, 8>;

/// `converging` are the functions with ordered effects.
effects effects_of(const Instruction& instruction, const function_set& converging);
effects effects_of(ArrayRef<BasicBlock*> blocks, const function_set& converging);

/// Whether all lanes must have done the one before any does the other.
bool conflict(effects earlier, effects later);

/// Whether it is a volatile access, and not plainly to the thread's own variables.
bool is_shared_volatile(const Instruction& instruction);

/// Whether it meets other threads, or may be part of a wait for one.
bool needs_a_fiber(const Instruction& instruction);

/// Whether the function itself has a volatile access or `__activemask`, or may reach one through a pointer.
bool shows_convergence(const Function& function);

}  // namespace lockstep::compiler
