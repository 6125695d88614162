#include "shared_memory.hpp"

namespace lockstep::split {
namespace {

constexpr StringLiteral short_index_mark = "lockstep.short";

/// Null unless `address` is that of a thread-local variable.
const GlobalVariable* thread_local_at(const Value* address) {
  const auto* const call = dyn_cast<IntrinsicInst>(address);
  if (call != nullptr && call->getIntrinsicID() == Intrinsic::threadlocal_address) address = call->getArgOperand(0);
  const auto* const variable = dyn_cast<GlobalVariable>(address);
  return variable != nullptr && variable->isThreadLocal() ? variable : nullptr;
}

/// The function that `instruction` calls to bind a reference to dynamic shared memory, if it stores such a reference.
Function* binder_of(const User* instruction) {
  const auto* const store = dyn_cast<StoreInst>(instruction);
  const auto* const call = store != nullptr ? dyn_cast<CallInst>(store->getValueOperand()) : nullptr;
  Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
  const bool binds = callee != nullptr && callee->getName().starts_with("_ZN8lockstep6detail3cpu17dynamic_shared_asI");
  return binds ? callee : nullptr;
}

/// Only a reference is initialised straight from such a call, and nothing assigns to one.
Function* find_binder(const GlobalVariable& reference) {
  for (const User* user : reference.users()) {
    if (Function* const binder = binder_of(user)) return binder;
    if (thread_local_at(user) == nullptr) continue;
    for (const User* access : user->users()) {
      if (Function* const binder = binder_of(access)) return binder;
    }
  }
  return nullptr;
}

}  // namespace

bool is_in_shared_memory(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  return all_of(objects, [](const Value* object) { return thread_local_at(object) != nullptr; });
}

void resolve_dynamic_shared(Function& copy) {
  for (LoadInst* load : all_of_kind<LoadInst>(copy)) {
    const GlobalVariable* const reference = thread_local_at(load->getPointerOperand());
    Function* const binder = reference != nullptr && load->getType()->isPointerTy() ? find_binder(*reference) : nullptr;
    if (binder == nullptr) continue;
    load->replaceAllUsesWith(IRBuilder<>(load).CreateCall(binder));
    load->eraseFromParent();
  }
  // Nothing reads the references now, so the blocks that bind them can be skipped.
  for (BasicBlock& block : copy) {
    BasicBlock* const guard = block.getSinglePredecessor();
    if (guard == nullptr || none_of(block, [](const Instruction& each) { return binder_of(&each) != nullptr; }))
      continue;
    auto* const test = dyn_cast<BranchInst>(guard->getTerminator());
    if (test == nullptr || !test->isConditional() || !block.getSingleSuccessor()) continue;
    if (test->getSuccessor(0) == &block && test->getSuccessor(1) == block.getSingleSuccessor()) {
      test->setCondition(ConstantInt::getFalse(copy.getContext()));
    }
  }
}

void mark_short_indices(Function& thread) {
  for (GetElementPtrInst* address : all_of_kind<GetElementPtrInst>(thread)) {
    if (!address->isInBounds() || !(is_in_shared_memory(address) || isa<AllocaInst>(getUnderlyingObject(address))))
      continue;
    for (Use& index : address->indices()) {
      auto* const extension = dyn_cast<CastInst>(index.get());
      if (!isa<ZExtInst, SExtInst>(index.get()) || !extension->getSrcTy()->isIntegerTy(32)) continue;
      auto* const own = new SExtInst(extension->getOperand(0), extension->getType(), "", extension->getIterator());
      own->setMetadata(short_index_mark, MDNode::get(thread.getContext(), {}));
      index.set(own);
      if (extension->use_empty()) extension->eraseFromParent();
    }
  }
}

bool is_short_index(const Instruction& extension) { return extension.getMetadata(short_index_mark) != nullptr; }

}  // namespace lockstep::split
