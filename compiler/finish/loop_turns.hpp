// The loops whose lanes must end a turn together, and which of those may be waits.
#pragma once

#include <lockstep/cpu/poll_kind.hpp>

#include "finish/effects.hpp"

namespace lockstep::compiler {

using detail::cpu::loop_turn;

/// By their latches, of which each loop must have one.
DenseMap<const BasicBlock*, loop_turn> find_loop_turns(Function& function, const function_set& converging);

}  // namespace lockstep::compiler
