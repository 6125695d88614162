// The parts of LLVM that the plugin's steps use.
#pragma once

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::split {

using namespace llvm;

using block_set = SmallPtrSet<const BasicBlock*, 16>;

/// A list that stays valid while the function changes.
template <class Kind = Instruction>
std::vector<Kind*> all_of_kind(Function& function) {
  std::vector<Kind*> found;
  for (Instruction& instruction : instructions(function)) {
    if (auto* const wanted = dyn_cast<Kind>(&instruction)) found.push_back(wanted);
  }
  return found;
}

}  // namespace lockstep::split
