// NVVM's intrinsics, as the PTX that they stand for.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler::ptx {

inline constexpr StringLiteral nvvm_prefix = "llvm.nvvm.";

/// Its operands are the call's results and then its arguments. Most names spell their instruction, so for an intrinsic
/// that we lack this may be no valid PTX. It is empty if there is no guess.
std::string text_of_intrinsic(const CallInst& call);

}  // namespace lockstep::compiler::ptx
