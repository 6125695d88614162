// Defines each call that the headers declare as lacking.
#include <lockstep/cpu/api/declare.h>
#include <lockstep/cpu/unsupported.hpp>

#pragma GCC diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN(bugprone-macro-parentheses,misc-definitions-in-headers)
#undef LOCKSTEP_DECLARE_LACKING
#define LOCKSTEP_DECLARE_LACKING(Result, name, suffix, parameters, words, failure) \
  extern "C" Result lockstep_##name parameters {                                   \
    lockstep::detail::cpu::reach_lacking(words);                                   \
    return failure;                                                                \
  }                                                                                \
  extern "C" decltype(lockstep_##name) name LOCKSTEP_SYMBOL(name, "")
// NOLINTEND(bugprone-macro-parentheses,misc-definitions-in-headers)

#include "all_calls.hpp"
