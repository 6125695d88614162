// How the host compiler is made to instrument a source for the checker.
#pragma once

#include "system.hpp"

namespace lockstep::cc {

/// For preprocessing. They come after the user's, `given`. Throws `failure` if those ask for another watcher.
command checked_preprocessor_flags(const command& given);

/// The same for compiling.
command checked_compiler_flags(const command& given, bool clang);

/// Makes Clang's intermediate code check the alignment of a struct that it copies, and keeps it from counting a store
/// to a bit-field as a read too.
std::string adapt_clang_module(std::string_view module);

}  // namespace lockstep::cc
