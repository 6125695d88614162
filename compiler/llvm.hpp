// The parts of LLVM that most passes use, and all that differs between its versions 19 and 22.
#pragma once

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Config/llvm-config.h>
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
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::compiler {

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

/// Empty unless `value` is a direct call.
inline StringRef callee_name(const Value* value) {
  const auto* const call = dyn_cast<CallBase>(value);
  return call != nullptr && isa<Function>(call->getCalledOperand()) ? call->getCalledOperand()->getName() : "";
}

inline void replace(Instruction& old, Value* instead) {
  if (!old.use_empty()) old.replaceAllUsesWith(instead);
  old.eraseFromParent();
}

/// Calls the function of that name, which it declares if need be. It may be one of compiler/device's.
inline CallInst* call_named(IRBuilderBase& builder, const Twine& name, Type* result, ArrayRef<Value*> arguments = {}) {
  SmallVector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name.str(), FunctionType::get(result, types, false)), arguments);
}

inline uint64_t bytes_of(const GlobalVariable& variable) {
  return variable.getParent()->getDataLayout().getTypeAllocSize(variable.getValueType());
}

inline Align alignment_of(const GlobalVariable& variable) {
  return variable.getParent()->getDataLayout().getValueOrABITypeAlignment(variable.getAlign(), variable.getValueType());
}

#if LLVM_VERSION_MAJOR >= 22

using matched_predicate = CmpPredicate;
using offset_scales = SmallMapVector<Value*, APInt, 4>;
inline Triple triple_argument(const Triple& triple) { return triple; }
inline auto split_point(BasicBlock::iterator at) { return at; }
inline bool takes_scalar(Intrinsic::ID which, unsigned at) {
  return isVectorIntrinsicWithScalarOpAtArg(which, at, nullptr);
}
inline SCEVExpander make_expander(ScalarEvolution& of, const DataLayout& /*layout*/) { return SCEVExpander(of, ""); }

#else

using matched_predicate = ICmpInst::Predicate;
using offset_scales = MapVector<Value*, APInt>;
inline std::string triple_argument(const Triple& triple) { return triple.str(); }
inline auto split_point(BasicBlock::iterator at) { return &*at; }
inline bool takes_scalar(Intrinsic::ID which, unsigned at) { return isVectorIntrinsicWithScalarOpAtArg(which, at); }
inline SCEVExpander make_expander(ScalarEvolution& of, const DataLayout& layout) {
  return SCEVExpander(of, layout, "");
}

#endif

/// Moves the builder into a new loop of `turns` turns, which is not 0, and returns the turn's number.
inline Value* insert_counted_loop(IRBuilderBase& builder, uint64_t turns) {
  const auto [body, number] =
      SplitBlockAndInsertSimpleForLoop(builder.getInt64(turns), split_point(builder.GetInsertPoint()));
  builder.SetInsertPoint(body);
  return number;
}

}  // namespace lockstep::compiler
