#include "idle_gangs.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

/// What `condition` is for all gangs from some x on, if it compares x with something that they share.
std::optional<bool> outcome_for_high_x(Value* condition, const Argument* x, const shapes& known) {
  matched_predicate predicate{};
  Value* bound = nullptr;
  if (!match(condition, m_c_ICmp(predicate, m_ZExtOrSelf(m_Specific(x)), m_Value(bound))) ||
      !known[bound].is_uniform()) {
    return std::nullopt;
  }
  if (!ICmpInst::isEquality(predicate)) return ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate);
  return match(bound, m_Zero()) ? std::optional(predicate == ICmpInst::ICMP_NE) : std::nullopt;
}

}  // namespace

unsigned note_branches(Function& gang, const shapes& known, AllocaInst& idle) {
  unsigned bounds = 0;
  for (BasicBlock& block : gang) {
    if (!known.partings().contains(&block)) continue;
    IRBuilder<> builder(block.getTerminator());
    Value* const condition = block.getTerminator()->getOperand(0);
    Value* still = builder.getFalse();
    if (const std::optional<bool> high = outcome_for_high_x(condition, gang.getArg(argument::thread_idx), known)) {
      Value* const before = builder.CreateLoad(builder.getInt1Ty(), &idle);
      still = builder.CreateAnd(before, *high ? condition : builder.CreateNot(condition));
      ++bounds;
    }
    builder.CreateStore(still, &idle);
  }
  return bounds;
}

void note_effects(Function& gang, const crossings& kept, AllocaInst& idle) {
  SmallPtrSet<const Value*, 16> harmless{&idle};
  for (const crossings::shared_value& value : kept.shared) harmless.insert(value.variable);
  for (BasicBlock& block : gang) {
    const bool acts = any_of(block, [&](const Instruction& each) {
      return each.mayHaveSideEffects() && !harmless.contains(getLoadStorePointerOperand(&each));
    });
    if (acts) IRBuilder<>(block.getTerminator()).CreateStore(ConstantInt::getFalse(gang.getContext()), &idle);
  }
}

}  // namespace lockstep::compiler
