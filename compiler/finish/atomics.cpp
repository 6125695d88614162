#include "finish/atomics.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// Whether the operation did what a thread that waits would not.
Value* made_progress(IRBuilderBase& builder, Instruction& operation) {
  if (isa<AtomicCmpXchgInst>(operation)) return builder.CreateExtractValue(&operation, 1);
  auto* const update = dyn_cast<AtomicRMWInst>(&operation);
  if (update == nullptr) return builder.getFalse();
  if (update->use_empty()) return builder.getTrue();
  if (!update->getType()->isIntegerTy()) return builder.getFalse();
  return builder.CreateICmpNE(buildAtomicRMWValue(update->getOperation(), builder, update, update->getValOperand()),
                              update);
}

}  // namespace

bool is_in_shared_memory(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  return all_of(objects, [](const Value* object) {
    return has_mark(object, mark::shared) || callee_name(object) == "lockstep_shared_arena" ||
           callee_name(object) == "lockstep_device_shared_pointer";
  });
}

Value* atomic_address(Instruction& instruction) {
  if (!instruction.isAtomic() || isa<FenceInst>(instruction)) return nullptr;
  return instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0);
}

void expand_atomic(Instruction& atomic, bool in_shared_memory) {
  auto* const update = dyn_cast<AtomicRMWInst>(&atomic);
  if (update != nullptr && update->getOperation() == AtomicRMWInst::FAdd && update->getType()->isFloatTy()) {
    IRBuilder<> builder(update);
    replace(atomic, call_named(builder, in_shared_memory ? "lockstep_add_shared_float" : "lockstep_add_float",
                               update->getType(), {update->getPointerOperand(), update->getValOperand()}));
  } else if (!in_shared_memory) {
    return;
  } else if (update != nullptr) {
    lowerAtomicRMWInst(update);
  } else if (auto* const compare = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
    lowerAtomicCmpXchgInst(compare);
  } else if (auto* const load = dyn_cast<LoadInst>(&atomic)) {
    load->setAtomic(AtomicOrdering::NotAtomic);
  } else {
    cast<StoreInst>(atomic).setAtomic(AtomicOrdering::NotAtomic);
  }
}

bool decides_a_loop(const LoadInst& load, const LoopInfo& loops) {
  const Loop* const loop = loops[load.getParent()];
  if (loop == nullptr) return false;
  SetVector<const Instruction*> affected;
  affected.insert(&load);
  for (size_t next = 0; next < affected.size(); ++next) {
    const Instruction* const each = affected[next];
    if (each->isTerminator() && loop->isLoopExiting(each->getParent())) return true;
    for (const User* user : each->users()) {
      if (loop->contains(cast<Instruction>(user))) affected.insert(cast<Instruction>(user));
    }
  }
  return false;
}

void yield_in_spins(Function& function) {
  block_set repeated;
  for (auto cycle = scc_begin(&function); !cycle.isAtEnd(); ++cycle) {
    if (cycle.hasCycle() || !has_mark(&function, mark::kernel)) repeated.insert(cycle->begin(), cycle->end());
  }
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (Instruction* each : all_of_kind(function)) {
    const auto* const load = dyn_cast<LoadInst>(each);
    const bool polls =
        load != nullptr && load->isVolatile() && !isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand()));
    if (!repeated.contains(each->getParent()) || !(polls || each->isAtomic())) continue;
    IRBuilder<> builder(each->getNextNode());
    Value* const progress = polls ? builder.getInt1(!decides_a_loop(*load, loops)) : made_progress(builder, *each);
    call_named(builder, "lockstep_spin", builder.getVoidTy(), {builder.CreateZExt(progress, builder.getInt32Ty())});
  }
}

}  // namespace lockstep::compiler
