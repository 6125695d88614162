// LLVM's scalar evolution of a function's loops, with the analyses that it needs.
#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

#include "llvm.hpp"

namespace lockstep::compiler {

struct loop_evolution {
  explicit loop_evolution(Function& function)
      : dominators(function),
        loops(dominators),
        library(Triple(function.getParent()->getTargetTriple())),
        calls(library),
        assumptions(function),
        evolution(function, calls, assumptions, dominators, loops) {}

  DominatorTree dominators;
  LoopInfo loops;
  TargetLibraryInfoImpl library;
  TargetLibraryInfo calls;
  AssumptionCache assumptions;
  ScalarEvolution evolution;
};

}  // namespace lockstep::compiler
