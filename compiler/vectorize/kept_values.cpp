#include "kept_values.hpp"

namespace lockstep::compiler {
namespace {

/// Its operands may have moved even if it fails.
bool hoist(Value* value, Instruction& start, const DominatorTree& dominators, SmallPtrSet<const Value*, 16>& tried) {
  auto* const made = dyn_cast<Instruction>(value);
  if (made == nullptr || dominators.dominates(made, &start)) return true;
  const bool is_pure = reads_arguments(*made) || callee_name(made) == "lockstep_shared_arena" ||
                       (!made->mayReadFromMemory() && isSafeToSpeculativelyExecute(made));
  if (!is_pure || !tried.insert(made).second ||
      !all_of(made->operands(), [&](Value* operand) { return hoist(operand, start, dominators, tried); }))
    return false;
  made->moveBefore(*start.getParent(), start.getIterator());
  return true;
}

// The loads are volatile, or LLVM would give every value a phi at every place.
void keep_in_memory(Instruction& value, ArrayRef<Use*> uses) {
  IRBuilder<> builder(&value.getFunction()->getEntryBlock().front());
  Type* const type = value.getType();
  Type* const stored = type->isIntegerTy() && type->getIntegerBitWidth() < 32 ? builder.getInt32Ty() : type;
  AllocaInst* const variable = builder.CreateAlloca(stored);
  DenseMap<BasicBlock*, Value*> loaded;
  for (Use* use : uses) {
    BasicBlock* const block = block_of(*use);
    Value*& again = loaded[block];
    if (again == nullptr) {
      builder.SetInsertPoint(block->getFirstInsertionPt());
      again = builder.CreateTrunc(builder.CreateLoad(stored, variable, true), type);
    }
    use->set(again);
  }
  builder.SetInsertPoint(isa<PHINode>(value) ? value.getParent()->getFirstInsertionPt()
                                             : std::next(value.getIterator()));
  builder.CreateStore(builder.CreateZExt(&value, stored), variable);
}

}  // namespace

void keep_values_across_turns(Function& thread, Instruction& start) {
  const DominatorTree dominators(thread);
  SmallPtrSet<const Value*, 16> tried;
  for (Instruction* value : all_of_kind(thread)) {
    SmallVector<Use*> late;
    for (Use& use : value->uses()) {
      if (!dominators.dominates(value, use)) late.push_back(&use);
    }
    if (!late.empty() && !hoist(value, start, dominators, tried)) keep_in_memory(*value, late);
  }
}

}  // namespace lockstep::compiler
