#include "finish/atomics.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include <lockstep/cpu/poll_kind.hpp>

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::poll_kind;

/// Whether the operation did what a thread that waits would not.
Value* made_progress(IRBuilderBase& builder, Instruction& operation) {
  if (isa<StoreInst>(operation)) return builder.getTrue();
  if (auto* const compare = dyn_cast<AtomicCmpXchgInst>(&operation)) {
    return builder.CreateAnd(builder.CreateExtractValue(compare, 1),
                             builder.CreateICmpNE(compare->getCompareOperand(), compare->getNewValOperand()));
  }
  auto* const update = dyn_cast<AtomicRMWInst>(&operation);
  if (update == nullptr) return builder.getFalse();
  if (update->use_empty()) return builder.getTrue();
  if (!update->getType()->isIntegerTy()) return builder.getFalse();
  return builder.CreateICmpNE(buildAtomicRMWValue(update->getOperation(), builder, update, update->getValOperand()),
                              update);
}

/// Null unless it is a volatile load or store of memory that other threads can reach.
Value* volatile_address(Instruction& instruction) {
  Value* const address = getLoadStorePointerOperand(&instruction);
  return address != nullptr && instruction.isVolatile() && !isa<AllocaInst>(getUnderlyingObject(address)) ? address
                                                                                                          : nullptr;
}

Value* kind_of_poll(IRBuilderBase& builder, Instruction& operation, const LoopInfo& loops) {
  const auto number = [&](poll_kind kind) { return builder.getInt32(static_cast<unsigned>(kind)); };
  if (isa<CallInst>(operation)) return number(poll_kind::yielded);
  if (isa<FenceInst>(operation)) return number(poll_kind::fence);
  if (const auto* const load = dyn_cast<LoadInst>(&operation); load != nullptr && !load->isAtomic())
    return number(decides_a_loop(*load, loops) ? poll_kind::unchanged : poll_kind::read);
  return builder.CreateSelect(made_progress(builder, operation), number(poll_kind::changed),
                              number(poll_kind::unchanged));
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

bool is_atomic_body(const Function& function) { return function.getName() == "lockstep_add_float"; }

bool decides_a_loop(const Instruction& load, const LoopInfo& loops) {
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
    // One thread may poll for its block, and tell the others.
    const auto* const store = dyn_cast<StoreInst>(each);
    if (store == nullptr) continue;
    for (const User* user : store->getPointerOperand()->users()) {
      const auto* const reader = dyn_cast<LoadInst>(user);
      if (reader != nullptr && loop->contains(reader)) affected.insert(reader);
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
  StringMap<Constant*> places;
  for (Instruction* each : all_of_kind(function)) {
    const bool sleeps = callee_name(each) == "lockstep_device_yield";
    Value* const address = each->isAtomic() ? atomic_address(*each) : volatile_address(*each);
    if (!sleeps && (!repeated.contains(each->getParent()) || (address == nullptr && !each->isAtomic()))) continue;
    IRBuilder<> builder(each->getNextNode());
    const DILocation* const where = users_place(each->getDebugLoc());
    const std::string text = where != nullptr ? (where->getFilename() + ":" + Twine(where->getLine())).str() : "";
    Constant*& place = places[text];
    if (place == nullptr) place = builder.CreateGlobalString(text);
    call_named(builder, "lockstep_spin", builder.getVoidTy(),
               {kind_of_poll(builder, *each, loops),
                address != nullptr ? address : Constant::getNullValue(builder.getPtrTy()), place});
    if (sleeps) each->eraseFromParent();
  }
}

}  // namespace lockstep::compiler
