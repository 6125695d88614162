// clang's options for each side of a source.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/translate.hpp"

namespace lockstep::compiler {

enum class side { device, host };

/// Throws if clang refuses the flags.
void configure(clang::CompilerInvocation& invocation, const translation& job, side which);

}  // namespace lockstep::compiler
