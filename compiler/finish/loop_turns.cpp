#include "finish/loop_turns.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "finish/atomics.hpp"
#include "vectorize/control_flow.hpp"

namespace lockstep::compiler {
namespace {

/// Whether it has the same value in every turn, though it may be computed there.
bool is_fixed(const Value* value, const Loop& loop, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  if (loop.isLoopInvariant(value)) return true;
  const auto* const made = cast<Instruction>(value);
  return depth < deepest && !isa<PHINode>(made) && !made->mayReadFromMemory() &&
         all_of(made->operands(), [&](const Value* operand) { return is_fixed(operand, loop, depth + 1); });
}

std::optional<loop_turn> turn_of(const Loop& loop, const control_flow& flow, const function_set& converging) {
  const effects all = effects_of(loop.getBlocks(), converging);
  const auto polls = [&](const Instruction& each) { return (effects_of(each, converging) & ordered_read) != 0; };
  if ((all & ordered_read) == 0 || flow.is_counted(loop, polls))
    return (all & needs_point) != 0 || conflict(all, all) ? std::optional(loop_turn::works) : std::nullopt;

  // It surely waits if it goes on until the same access gives another result.
  const auto is_repeated = [&](const Instruction& each) {
    return polls(each) && !isa<CallInst>(each) && decides_a_loop(each, flow.loops) &&
           all_of(each.operands(), [&](const Value* operand) { return is_fixed(operand, loop); });
  };
  const bool waits = any_of(loop.blocks(), [&](const BasicBlock* block) {
    return flow.loops[block] == &loop && any_of(*block, is_repeated);
  });
  return waits ? loop_turn::waits : loop_turn::may_wait;
}

}  // namespace

DenseMap<const BasicBlock*, loop_turn> find_loop_turns(Function& function, const function_set& converging) {
  // Code for a debugger keeps even its counters in memory. A copy need not.
  ValueToValueMapTy map;
  Function& copy = *CloneFunction(&function, map);
  control_flow flow(copy);
  std::vector<AllocaInst*> variables = all_of_kind<AllocaInst>(copy);
  llvm::erase_if(variables,
                 [](const AllocaInst* each) { return !each->isStaticAlloca() || !isAllocaPromotable(each); });
  PromoteMemToReg(variables, flow.dominators);

  DenseMap<const BasicBlock*, loop_turn> turns;
  for (const BasicBlock& block : function) {
    const auto* const twin = cast<BasicBlock>(map[&block]);
    const Loop* const loop = flow.loops[twin];
    if (loop == nullptr || loop->getLoopLatch() != twin) continue;
    if (const std::optional<loop_turn> turn = turn_of(*loop, flow, converging)) turns[&block] = *turn;
  }
  copy.eraseFromParent();
  return turns;
}

}  // namespace lockstep::compiler
