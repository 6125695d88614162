#include "crossings.hpp"

namespace lockstep::compiler {
namespace {

SmallVector<unsigned> cuts_crossed(const Instruction& value, ArrayRef<cut> cuts) {
  if (isa<AllocaInst>(value)) return {};
  block_set live;
  SmallVector<const BasicBlock*> open;
  for (const Use& use : value.uses()) open.push_back(block_of(use));
  while (!open.empty()) {
    const BasicBlock* const block = open.pop_back_val();
    if (block != value.getParent() && live.insert(block).second) append_range(open, predecessors(block));
  }
  SmallVector<unsigned> crossed;
  for (unsigned number = 0; number < cuts.size(); ++number) {
    if (live.contains(cuts[number].after)) crossed.push_back(number);
  }
  return crossed;
}

/// The instructions that make a value again, operands first.
class recipe {
 public:
  recipe(Instruction& value, const shapes& known) : known_(known), scalars_will_do_(value.getType()->isVectorTy()) {
    complete_ = add(value, 0);
  }

  [[nodiscard]] bool is_complete() const { return complete_; }

  Value* follow_in(BasicBlock& block) const {
    IRBuilder<> builder(&block, block.getFirstInsertionPt());
    DenseMap<Value*, Value*> made;
    for (Instruction* step : steps_) {
      Instruction* const again = builder.Insert(step->clone());
      for (Use& use : again->operands()) {
        if (Value* const operand = made.lookup(use.get())) use.set(operand);
      }
      made[step] = again;
    }
    return made[steps_.back()];
  }

 private:
  /// Two copies of a freeze may differ only in lanes that do not run, where nothing looks.
  static bool is_cheap(const Instruction& instruction) {
    if (isa<CallInst>(instruction))
      return isa<MinMaxIntrinsic>(instruction) || callee_name(&instruction) == "lockstep_shared_arena";
    if (instruction.getType()->isFPOrFPVectorTy() && isa<BinaryOperator>(instruction)) return false;
    return reads_arguments(instruction) || (isa<BinaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst,
                                                InsertElementInst, ShuffleVectorInst, FreezeInst>(instruction) &&
                                            !instruction.isIntDivRem());
  }

  bool add(Instruction& instruction, unsigned depth) {
    constexpr unsigned most_steps = 24;
    constexpr unsigned most_vector_steps = 8;
    if (steps_.contains(&instruction)) return true;
    if (!is_cheap(instruction) || depth == most_steps) return false;
    for (Value* operand : instruction.operands()) {
      auto* const source = dyn_cast<Instruction>(operand);
      const size_t before = steps_.size();
      if (source == nullptr || add(*source, depth + 1)) continue;
      while (steps_.size() > before) steps_.pop_back();
      const bool is_kept_cheaply =
          known_[source].is_uniform() || (scalars_will_do_ && !source->getType()->isVectorTy());
      if (!is_kept_cheaply) return false;
    }
    steps_.insert(&instruction);
    return steps_.size() <= most_steps &&
           count_if(steps_, [](const Instruction* step) { return step->getType()->isVectorTy(); }) <= most_vector_steps;
  }

  const shapes& known_;
  bool scalars_will_do_;
  bool complete_ = false;
  SmallSetVector<Instruction*, 16> steps_;
};

void recompute(Instruction& value, const recipe& steps) {
  DenseMap<BasicBlock*, Value*> made;
  for (Use& use : make_early_inc_range(value.uses())) {
    BasicBlock* const block = block_of(use);
    if (block == value.getParent()) continue;
    Value*& again = made[block];
    if (again == nullptr) again = steps.follow_in(*block);
    use.set(again);
  }
}

/// Without AVX-512, a mask would be loaded bit by bit.
void keep_mask_as_bytes(AllocaInst& variable) {
  auto* const mask = dyn_cast<VectorType>(variable.getAllocatedType());
  if (mask == nullptr || !mask->isIntOrIntVectorTy(1)) return;
  Type* const bytes = mask->getWithNewBitWidth(8);
  variable.setAllocatedType(bytes);
  variable.setAlignment(variable.getDataLayout().getPrefTypeAlign(bytes));
  for (User* user : to_vector(variable.users())) {
    IRBuilder<> builder(cast<Instruction>(user));
    if (auto* const store = dyn_cast<StoreInst>(user)) {
      store->setOperand(0, builder.CreateSExt(store->getValueOperand(), bytes));
    } else {
      user->replaceAllUsesWith(builder.CreateIsNeg(builder.CreateLoad(bytes, &variable)));
      cast<Instruction>(user)->eraseFromParent();
    }
  }
}

/// To that of the scratch memory.
void limit_alignment(AllocaInst& variable) {
  const Align alignment = std::min(variable.getAlign(), Align(64));
  variable.setAlignment(alignment);
  for (User* user : variable.users()) {
    if (auto* const store = dyn_cast<StoreInst>(user)) store->setAlignment(alignment);
    if (auto* const load = dyn_cast<LoadInst>(user)) load->setAlignment(alignment);
  }
}

}  // namespace

crossings resolve_crossings(Function& gang, ArrayRef<cut> cuts, const shapes& known, bool may_share) {
  crossings found;
  if (cuts.empty()) return found;
  for (Instruction* value : all_of_kind(gang)) {
    if (cuts_crossed(*value, cuts).empty()) continue;
    if (const recipe steps(*value, known); steps.is_complete()) recompute(*value, steps);
  }
  for (Instruction* value : all_of_kind(gang)) {
    const SmallVector<unsigned> crossed = cuts_crossed(*value, cuts);
    if (crossed.empty()) continue;
    const bool shared = may_share && known[value].is_uniform();
    AllocaInst* const variable = DemoteRegToStack(*value);
    if (shared) {
      found.shared.push_back({variable, crossed});
    } else {
      found.saved.push_back(variable);
    }
  }
  for (AllocaInst* variable : found.saved) {
    keep_mask_as_bytes(*variable);
    limit_alignment(*variable);
  }
  return found;
}

}  // namespace lockstep::compiler
