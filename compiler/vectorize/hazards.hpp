// Finds where running a gang's lanes in step, under masks, might act otherwise than fibers do.
#pragma once

#include <lockstep/cpu/poll_kind.hpp>

#include "shapes.hpp"
#include "steps.hpp"

namespace lockstep::compiler {

struct hazards {
  struct hazard {
    const Instruction* at;
    StringLiteral reason;
  };

  std::vector<hazard> all;
  bool has_unmet_barrier = false;
  /// The loops in which a thread may wait for another.
  MapVector<const Loop*, detail::cpu::loop_turn> waits;
};

/// A wait; a barrier or warp call that some lanes may reach while others are on their way to any; and what a thread
/// does on its way out, unless it is done before the others of its gang go on from one of those.
hazards find_hazards(const control_flow& flow, const shapes& in_gang);

/// Of a block's threads. That is no hazard if each gang stays together.
bool may_wait_at_different_barriers(const control_flow& flow);

/// Whether another thread might see it, and go on. After a fault, none does.
bool has_effect(const Instruction& instruction);

}  // namespace lockstep::compiler
