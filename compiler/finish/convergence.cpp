#include "finish/convergence.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "finish/loop_turns.hpp"
#include "marks.hpp"
#include "vectorize/control_flow.hpp"

namespace lockstep::compiler {
namespace {

/// Whether it waits for all lanes that have not returned.
bool joins_warp(const Instruction& each) {
  StringRef name = callee_name(&each);
  if (!name.consume_front("lockstep_device_")) return false;
  return name.ends_with("barrier") ||
         (is_contained<std::initializer_list<StringRef>>({"sync_warp", "shuffle", "ballot", "match", "reduce"}, name) &&
          PatternMatch::match(each.getOperand(0), PatternMatch::m_AllOnes()));
}

void remove_pins(Function& function) {
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    if (callee_name(call) == active_mask_name && call->use_empty()) call->eraseFromParent();
  }
}

/// Gives each loop a block that only leads into it, and one that only leads round it.
Function& with_loop_edges_split(Function& function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (loop->getLoopPreheader() == nullptr) InsertPreheaderForLoop(loop, &dominators, &loops, nullptr, false);
    SmallVector<BasicBlock*> latches;
    loop->getLoopLatches(latches);
    SplitBlockPredecessors(loop->getHeader(), latches, "", &dominators, &loops);
  }
  return function;
}

/// Puts a point wherever an effect conflicts with one that some lane may still have before it.
class point_placer {
 public:
  point_placer(Function& function, const function_set& converging, unsigned& count)
      : flow_(with_loop_edges_split(function)),
        converging_(converging),
        count_(count),
        turns_(find_loop_turns(function, converging)) {
    for (BasicBlock* block : flow_.order) of_blocks_.push_back(effects_of(block, converging));
    for (BasicBlock* block : flow_.order) pending_after_[block] = place_in(*block, pending_before(*block));
  }

 private:
  /// Lanes were last together where the block's dominator left them, and may be in any block since.
  [[nodiscard]] effects pending_before(const BasicBlock& block) const {
    if (block.isEntryBlock()) return 0;
    const BasicBlock* const parent = flow_.parent_of(block);
    effects pending = pending_after_.lookup(parent);
    for (unsigned between = flow_.place_of(parent) + 1; between < flow_.place_of(&block); ++between)
      pending |= of_blocks_[between];
    return pending;
  }

  effects place_in(BasicBlock& block, effects pending) {
    for (Instruction& each : make_early_inc_range(block)) {
      const effects now = effects_of(each, converging_);
      if (callee_name(&each) == active_mask_name) {
        replace(each, add_point(each, loop_turn::works));
        pending = 0;
      } else if ((now & needs_point) != 0 || conflict(pending, now)) {
        add_point(each, loop_turn::works);
        pending = now;
      } else {
        pending = joins_warp(each) ? 0 : pending | now;
      }
    }
    // One point before a loop saves one in each of its turns.
    const Loop* const next = flow_.loops[block.getSingleSuccessor()];
    const bool enters = next != nullptr && next->getLoopPreheader() == &block;
    if (!turns_.contains(&block) && !(enters && conflict(pending, effects_of(next->getBlocks(), converging_))))
      return pending;
    add_point(*block.getTerminator(), turns_.lookup(&block));
    return 0;
  }

  Value* add_point(Instruction& before, loop_turn turn) {
    IRBuilder<> builder(&before);
    return call_named(builder, "lockstep_device_converge", builder.getInt32Ty(),
                      {builder.getInt32(++count_), builder.getInt32(static_cast<unsigned>(turn))});
  }

  const control_flow flow_;
  const function_set& converging_;
  unsigned& count_;
  const DenseMap<const BasicBlock*, loop_turn> turns_;
  std::vector<effects> of_blocks_;  ///< In the flow's order.
  DenseMap<const BasicBlock*, effects> pending_after_;
};

/// Lanes enter it together, from a point. Its own points must then come before all of its caller's.
void count_depth(Function& function) {
  const auto change = [](Instruction& before, int by) {
    IRBuilder<> builder(&before);
    call_named(builder, "lockstep_change_depth", builder.getVoidTy(), {builder.getInt32(static_cast<unsigned>(by))});
  };
  change(*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), 1);
  for (ReturnInst* end : all_of_kind<ReturnInst>(function)) change(*end, -1);
}

}  // namespace

void pin_volatile_accesses(Function& function) {
  remove_pins(function);
  for (Instruction* each : all_of_kind(function)) {
    if (!is_shared_volatile(*each)) continue;
    IRBuilder<> builder(each);
    call_named(builder, active_mask_name, builder.getInt32Ty());
  }
}

void place_convergence_points(ArrayRef<Function*> functions) {
  for (Function* function : functions) remove_pins(*function);
  if (none_of(functions, [](const Function* each) { return shows_convergence(*each); })) return;
  function_set converging;
  const auto is_ordered = [&](const Instruction& each) {
    return (effects_of(each, converging) & ordered_effects) != 0;
  };
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Function* function : functions)
      grew |= any_of(instructions(*function), is_ordered) && converging.insert(function).second;
  }
  unsigned count = 0;
  for (Function* function : functions) {
    if (!converging.contains(function)) continue;
    const unsigned before = count;
    const point_placer done(*function, converging, count);
    if (count != before && !has_mark(function, mark::kernel)) count_depth(*function);
  }
}

}  // namespace lockstep::compiler
