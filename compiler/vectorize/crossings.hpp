// What becomes of the values that a gang makes before a cut and uses after it.
#pragma once

#include "cuts.hpp"

namespace lockstep::compiler {

/// The variables through which those values now pass.
struct crossings {
  struct shared_value {
    AllocaInst* variable;
    SmallVector<unsigned> cuts;  ///< That it crosses.
  };

  std::vector<shared_value> shared;  ///< The same for all gangs, so the block keeps one copy.
  std::vector<AllocaInst*> saved;    ///< Each gang needs its own.
};

/// Computes cheap values again where they are used, and gives the others a variable. `known` is among gangs.
crossings resolve_crossings(Function& gang, ArrayRef<cut> cuts, const shapes& known, bool may_share);

}  // namespace lockstep::compiler
