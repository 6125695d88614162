// clang's options for each side of a source.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/translate.hpp"

namespace lockstep::compiler {

enum class side { device, host };

/// What nvcc defines for every source, C and C++ too.
support::strings driver_macros(const cuda_settings& cuda);

bool uses_openmp(const support::strings& flags);

/// Whether the flags turn on a sanitizer whose name holds `part`.
bool uses_sanitizer(const support::strings& flags, std::string_view part = "");

/// Throws if clang refuses the flags.
void configure(clang::CompilerInvocation& invocation, const translation& job, side which);

}  // namespace lockstep::compiler
