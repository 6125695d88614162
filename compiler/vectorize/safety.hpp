// What a thread function must not have, if gangs are to run it.
#pragma once

#include "steps.hpp"

namespace lockstep::compiler {

/// Larger functions would take too long to compile.
constexpr unsigned most_vector_instructions = 40000;

/// Calls that need a fiber, computed jumps and the like. It needs no normalised function.
std::optional<refusal> check_effects(Function& thread);

/// What the checker follows only for threads that run one at a time.
std::optional<refusal> check_hooks(Function& thread);

/// Types and instructions that have no vector form, and large arrays.
std::optional<refusal> check_values(Function& thread);

}  // namespace lockstep::compiler
