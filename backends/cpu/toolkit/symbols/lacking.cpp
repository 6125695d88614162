// Defines each call that the headers declare as lacking.
#include <optional>
#include <type_traits>

#include <lockstep/cpu/api/declare.h>
#include <lockstep/cpu/api/driver_types.h>
#include <lockstep/cpu/unsupported.hpp>

#include "api/status.hpp"

template <class Result>
static void refuse(const char* words) {
  std::optional<lockstep::detail::cpu::driver_scope> scope;
  if (std::is_same_v<Result, CUresult>) scope.emplace();
  lockstep::detail::cpu::reach_lacking(words);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN(bugprone-macro-parentheses,misc-definitions-in-headers)
#undef LOCKSTEP_DECLARE_LACKING
#define LOCKSTEP_DECLARE_LACKING(Result, name, suffix, parameters, words, failure) \
  extern "C" Result lockstep_##name parameters {                                   \
    refuse<Result>(words);                                                         \
    return failure;                                                                \
  }                                                                                \
  extern "C" decltype(lockstep_##name) name LOCKSTEP_SYMBOL(name, "")
// NOLINTEND(bugprone-macro-parentheses,misc-definitions-in-headers)

#include <all_calls.hpp>  // Of the library that this is built into.
