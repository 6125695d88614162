// Inline PTX, and the NVVM intrinsics that stand for it.
#pragma once

#include "lower/diagnostics.hpp"

namespace lockstep::compiler {

/// Replaces each asm statement and each NVVM intrinsic by plain IR and calls of compiler/device.
void translate_ptx(Module& module, diagnostics& report);

/// Whether `function` has a carry or a register that may live on in its caller, so that it must be inlined there.
bool shares_ptx_state(const Function& function);

/// Once all that will be inlined in `function` has been, gives its carry and those registers slots in its frame.
void resolve_ptx_state(Function& function);

}  // namespace lockstep::compiler
