// CUDA's calls that the CPU lacks. Real programs are full of code that never runs, so none of them stops a build. The
// compiler warns once of each; one that is reached prints the same words, and fails as not supported.
#pragma once

#include <lockstep/cpu/qualifiers.h>
#include <lockstep/cpu/runtime_types.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep {
namespace detail {
namespace cpu {

/// In a kernel it fails the launch. On the host it returns, with `cudaErrorNotSupported` as the last error.
void reach_lacking(const char* words) __asm__("lockstep_reach_lacking");

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

LOCKSTEP_BOTH_SIDES_END

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

#define LOCKSTEP_WORDS(feature, name) LOCKSTEP_WORDS_FOR(feature, #name)
#define LOCKSTEP_LACKS(feature, name) LOCKSTEP_WARNS(LOCKSTEP_WORDS(feature, name))

/// Defines a function that takes any arguments, and any types as template arguments. `Result` may name the first, `T`.
#define LOCKSTEP_NO_FUNCTION(feature, name, Result, value)                 \
  template <class T = int, class... Arguments>                             \
  LOCKSTEP_LACKS(feature, name)                                            \
  __host__ __device__ Result name(const Arguments&... /*arguments*/) {     \
    ::lockstep::detail::cpu::reach_lacking(LOCKSTEP_WORDS(feature, name)); \
    return value;                                                          \
  }

// NOLINTEND(bugprone-macro-parentheses)
