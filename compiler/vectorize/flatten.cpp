#include "flatten.hpp"

#include "shared_memory.hpp"

namespace lockstep::split {
namespace {

void replace_call(CallBase* call, Value* value) {
  call->replaceAllUsesWith(value);
  call->eraseFromParent();
}

/// Nothing throws in a kernel that is split: every call that could is refused.
void choose_split_paths(Function& copy) {
  for (InvokeInst* invoke : all_of_kind<InvokeInst>(copy)) changeToCall(invoke);
  for (CallInst* call : all_of_kind<CallInst>(copy)) {
    const step which = step_of(call);
    if (which == step::active) {
      replace_call(call, ConstantInt::getTrue(copy.getContext()));
    } else if (which == step::indivisible) {
      copy.addFnAttr(indivisible_attribute);
      call->eraseFromParent();
    } else if (which != step::none) {
      call->setCalledFunction(opaque_step(*copy.getParent(), which, call->getFunctionType()));
    }
  }
  resolve_dynamic_shared(copy);
  removeUnreachableBlocks(copy);
}

}  // namespace

Function* scaffold_copy(Function& original) {
  ValueToValueMapTy map;
  Function* const copy = CloneFunction(&original, map);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  copy->addFnAttr(scaffold_attribute);
  return copy;
}

Function* flattener::copy_of(Function& original) {
  if (original.hasFnAttribute(scaffold_attribute)) return &original;
  if (original.isDeclaration() || original.isInterposable() || original.isVarArg() || original.hasOptNone()) {
    return nullptr;
  }
  if (const auto [known, fresh] = copies_.try_emplace(&original, nullptr); !fresh) return known->second;

  Function* const copy = scaffold_copy(original);
  // A barrier lets other threads write to what a restricted pointer points to.
  for (Argument& parameter : copy->args()) parameter.removeAttr(Attribute::NoAlias);
  choose_split_paths(*copy);
  inline_calls(*copy);
  if (copy->getInstructionCount() > 4 * most_instructions) return nullptr;
  run_(*copy, "lower-expect,sroa,early-cse,simplifycfg");
  return copies_[&original] = copy->getInstructionCount() > most_instructions ? nullptr : copy;
}

bool flattener::inline_calls(Function& function) {
  const bool in_indivisible = function.hasFnAttribute(indivisible_attribute);
  bool inlined = false;
  unsigned size = function.getInstructionCount();
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    Function* const callee = call->getCalledFunction();
    if (callee == nullptr || size > 4 * most_instructions) continue;
    Function* const copy = copy_of(*callee);
    if (copy == nullptr || copy->getFnAttribute("target-features") != function.getFnAttribute("target-features")) {
      continue;
    }
    call->setCalledFunction(copy);
    if (copy->hasFnAttribute(indivisible_attribute) && !in_indivisible) continue;
    InlineFunctionInfo unused;
    if (!InlineFunction(*call, unused).isSuccess()) continue;
    size += copy->getInstructionCount();
    inlined = true;
  }
  return inlined;
}

Function* flattener::settle_indivisible(Function& copy, bool shared) {
  Function*& settled = settled_[{&copy, shared}];
  if (settled != nullptr) return settled;
  settled = scaffold_copy(copy);
  stripDebugInfo(*settled);
  for (Instruction* instruction : all_of_kind(*settled)) {
    if (step_of(instruction) == step::known_shared) {
      replace_call(cast<CallBase>(instruction), ConstantInt::getBool(copy.getContext(), shared));
    } else if (auto* const load = dyn_cast<LoadInst>(instruction); shared && load != nullptr) {
      load->setAtomic(AtomicOrdering::NotAtomic);
    } else if (auto* const store = dyn_cast<StoreInst>(instruction); shared && store != nullptr) {
      store->setAtomic(AtomicOrdering::NotAtomic);
    }
  }
  run_(*settled, "simplifycfg");
  return settled;
}

}  // namespace lockstep::split
