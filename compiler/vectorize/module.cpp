#include "module.hpp"

#include "report.hpp"
#include "thread_function.hpp"

namespace lockstep::split {
namespace {

/// A sanitizer's reports, and a debugger's stops, are for one thread at a time.
std::optional<refusal> check_build(const Function& entry) {
  if (entry.hasOptNone()) return refusal{"it is built without optimisation", {}};
  for (const Attribute::AttrKind sanitizer :
       {Attribute::SanitizeAddress, Attribute::SanitizeThread, Attribute::SanitizeMemory}) {
    if (entry.hasFnAttribute(sanitizer)) return refusal{"it is built with a sanitizer", {}};
  }
  return std::nullopt;
}

/// Replaces a call of `lockstep_split_run` by calls of the versions, until one runs the blocks.
void call_versions(CallBase& run, ArrayRef<Function*> versions) {
  CallInst* const call = isa<InvokeInst>(run) ? changeToCall(cast<InvokeInst>(&run)) : cast<CallInst>(&run);
  Value* done = ConstantInt::getFalse(call->getContext());
  for (Function* version : versions) {
    IRBuilder<> builder(call);
    BasicBlock* const before = call->getParent();
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateNot(done), call, false));
    CallInst* const attempt = builder.CreateCall(version, {call->getArgOperand(1), call->getArgOperand(3)});
    builder.SetInsertPoint(call);
    PHINode* const either = builder.CreatePHI(done->getType(), 2);
    either->addIncoming(done, before);
    either->addIncoming(attempt, attempt->getParent());
    done = either;
  }
  call->replaceAllUsesWith(done);
  call->eraseFromParent();
}

void tell_of_meetings(Function& caller) {
  for (CallInst* call : all_of_kind<CallInst>(caller)) {
    if (step_of(call) != step::meets) continue;
    call->replaceAllUsesWith(ConstantInt::getTrue(caller.getContext()));
    call->eraseFromParent();
  }
}

void remove_scaffolding(Module& module, function_ref<void(Function&)> forget) {
  for (bool removed = true; std::exchange(removed, false);) {
    for (Function& function : make_early_inc_range(module)) {
      if (!function.hasFnAttribute(scaffold_attribute) || !function.use_empty()) continue;
      forget(function);
      function.eraseFromParent();
      removed = true;
    }
  }
}

}  // namespace

bool split_kernels(Module& module, const pass_runner& run, function_ref<void(Function&)> forget) {
  Function* const marker = module.getFunction("lockstep_split_run");
  if (marker == nullptr) return false;
  std::vector<CallBase*> calls;
  for (User* user : marker->users()) calls.push_back(cast<CallBase>(user));

  flattener flatten(run);
  for (CallBase* call : reverse(calls)) {
    Function& entry = *cast<Function>(call->getArgOperand(0));
    if (const std::optional<refusal> refused = check_build(entry)) {
      report(entry, entry, *refused);
      continue;
    }
    Function& thread =
        *make_thread_function(entry, cast<ConstantInt>(call->getArgOperand(2))->getZExtValue(), flatten, run);
    const std::variant<split_kernel, refusal> outcome = split(thread, flatten, run);
    report(entry, thread, outcome);
    const auto* const made = std::get_if<split_kernel>(&outcome);
    if (made == nullptr) continue;
    if (any_of(instructions(thread), is_meeting)) tell_of_meetings(*call->getFunction());
    call_versions(*call, made->versions);
  }
  remove_scaffolding(module, forget);
  return true;
}

}  // namespace lockstep::split
