// The second symbol of each call that has one: the same call, with the thread's own stream for the default.
#include <lockstep/cpu/api/declare.h>

#include "define_as.hpp"
#include "in_own_stream.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#undef LOCKSTEP_DECLARE_TWICE
#define LOCKSTEP_DECLARE_TWICE(Result, name, suffix, parameters) \
  LOCKSTEP_PROTOTYPE(, Result, name, "", parameters);            \
  LOCKSTEP_DEFINE_AS(name, suffix, lockstep::detail::cpu::in_own_stream<name>::call)
// NOLINTEND(bugprone-macro-parentheses)

#include <lockstep/cpu/api/driver.h>
#include <lockstep/cpu/runtime_api.h>
