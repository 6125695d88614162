#include "indivisible.hpp"

#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "finish/atomics.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

Value* without_casts(Value* value) {
  while (isa<BitCastInst, FreezeInst>(value)) value = cast<Instruction>(value)->getOperand(0);
  return value;
}

/// clang's code for a swap gives what was expected if that was found, and else what was found.
void take_what_was_found(SelectInst* choice) {
  Value* swap = nullptr;
  if (match(choice->getCondition(), m_ExtractValue<1>(m_Value(swap))) && isa<AtomicCmpXchgInst>(swap) &&
      choice->getTrueValue() == cast<AtomicCmpXchgInst>(swap)->getCompareOperand() &&
      match(choice->getFalseValue(), m_ExtractValue<0>(m_Specific(swap))))
    replace(*choice, choice->getFalseValue());
}

/// Whether it expects what memory held last, so that it fails only if another thread has succeeded.
bool expects_what_was_there(AtomicCmpXchgInst& swap, const Loop& loop) {
  Value* found = without_casts(swap.getCompareOperand());
  if (const auto* const phi = dyn_cast<PHINode>(found); phi != nullptr && phi->getParent() == loop.getHeader())
    found = without_casts(phi->getIncomingValueForBlock(loop.getLoopLatch()));
  const auto* const load = dyn_cast<LoadInst>(found);
  return load != nullptr ? loop.contains(load) && load->getPointerOperand() == swap.getPointerOperand()
                         : match(found, m_ExtractValue<0>(m_Specific(&swap)));
}

bool ends_on_success(AtomicCmpXchgInst& swap, const Loop& loop, const DominatorTree& dominators) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) {
    const auto* const branch = dyn_cast<BranchInst>(block->getTerminator());
    if (branch == nullptr || !loop.isLoopExiting(block) || !dominators.dominates(block, loop.getLoopLatch()))
      return false;
    const bool stays_if = loop.contains(branch->getSuccessor(0));
    return any_of(swap.users(), [&](const User* part) {
      const std::optional<bool> succeeded =
          match(part, m_ExtractValue<1>(m_Value()))
              ? isImpliedCondition(branch->getCondition(), part, swap.getDataLayout(), stays_if)
              : isImpliedCondition(branch->getCondition(), ICmpInst::ICMP_EQ, part, swap.getCompareOperand(),
                                   swap.getDataLayout(), stays_if);
      return succeeded == false;
    });
  });
}

/// Null unless the loop's one effect is such a swap.
AtomicCmpXchgInst* retried_swap(const Loop& loop, const DominatorTree& dominators) {
  AtomicCmpXchgInst* swap = nullptr;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& each : *block) {
      if (swap == nullptr && isa<AtomicCmpXchgInst>(each)) {
        swap = cast<AtomicCmpXchgInst>(&each);
      } else if (step_of(&each) != step::none || (each.mayWriteToMemory() && !isa<LoadInst>(each))) {
        return nullptr;
      }
    }
  }
  const bool retries = swap != nullptr && loop.isInnermost() && loop.isLoopInvariant(swap->getPointerOperand()) &&
                       expects_what_was_there(*swap, loop) && ends_on_success(*swap, loop, dominators);
  return retries ? swap : nullptr;
}

}  // namespace

void outline_retry_loops(Function& thread) {
  for_each(all_of_kind<SelectInst>(thread), take_what_was_found);
  const DominatorTree dominators(thread);
  const LoopInfo loops(dominators);
  std::vector<std::pair<std::vector<BasicBlock*>, AtomicCmpXchgInst*>> found;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (AtomicCmpXchgInst* const swap = retried_swap(*loop, dominators)) found.emplace_back(loop->getBlocks(), swap);
  }
  for (const auto& [blocks, swap] : found) {
    const bool is_shared = is_in_shared_memory(swap->getPointerOperand());
    Function* const alone = CodeExtractor(blocks).extractCodeRegion(CodeExtractorAnalysisCache(thread));
    if (alone == nullptr) continue;
    alone->addFnAttr(indivisible_attribute);
    stripDebugInfo(*alone);
    expand_atomic(*swap, is_shared);
  }
}

void outline_atomics(Function& thread) {
  for (Instruction* atomic : all_of_kind(thread)) {
    const Value* const address = atomic_address(*atomic);
    if (address == nullptr) continue;
    const bool compares = isa<AtomicCmpXchgInst>(atomic);
    const SmallVector<Value*> operands(atomic->operands());
    const SmallVector<Type*> types(map_range(operands, [](const Value* each) { return each->getType(); }));
    Function* const alone = Function::Create(FunctionType::get(compares ? types[1] : atomic->getType(), types, false),
                                             GlobalValue::InternalLinkage, "lockstep.atomic", thread.getParent());
    alone->addFnAttr(indivisible_attribute);
    alone->setDoesNotThrow();
    if (isa<LoadInst>(atomic)) alone->addFnAttr(repeatable_attribute);
    IRBuilder<> inside(BasicBlock::Create(thread.getContext(), "", alone));
    Instruction* const copy = inside.Insert(atomic->clone());
    copy->setDebugLoc({});
    for (Use& use : copy->operands()) use.set(alone->getArg(use.getOperandNo()));
    if (compares) cast<AtomicCmpXchgInst>(copy)->setWeak(false);
    inside.CreateRet(compares ? inside.CreateExtractValue(copy, 0) : isa<StoreInst>(copy) ? nullptr : copy);
    expand_atomic(*copy, is_in_shared_memory(address));

    IRBuilder<> builder(atomic);
    Value* result = builder.CreateCall(alone, operands);
    if (compares && !atomic->use_empty()) {
      Value* const stored = builder.CreateICmpEQ(result, operands[1]);
      result = builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(atomic->getType()), result, 0),
                                         stored, 1);
    }
    replace(*atomic, result);
  }
}

}  // namespace lockstep::compiler
