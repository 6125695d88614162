#include "finish/convergence.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

#include <lockstep/cpu/operations.hpp>

#include "finish/atomics.hpp"
#include "marks.hpp"
#include "vectorize/control_flow.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::loop_turn;
using function_set = SmallPtrSet<const Function*, 8>;

constexpr StringLiteral active_mask = "lockstep_device_active_mask";

/// What code does that other lanes may see. Lanes make their ordered accesses in step.
using effects = unsigned;
constexpr effects plain_read = 1;
constexpr effects plain_write = 2;
constexpr effects ordered_read = 4;
constexpr effects ordered_write = 8;
constexpr effects needs_point = 16;
constexpr effects ordered = ordered_read | ordered_write | needs_point;

/// Whether all lanes must have done the one before any does the other.
bool conflict(effects earlier, effects later) {
  const auto overwrites = [](effects one, effects other) {
    return ((one & ordered_write) != 0 && (other & ~needs_point) != 0) ||
           ((one & plain_write) != 0 && (other & ordered_read) != 0);
  };
  return overwrites(earlier, later) || overwrites(later, earlier);
}

bool is_local(const Value* address) {
  const Value* const object = getUnderlyingObject(address, 0);
  const auto* const given = dyn_cast<Argument>(object);
  return isa<AllocaInst>(object) || (given != nullptr && has_mark(given->getParent(), mark::kernel));
}

/// Without the order.
effects accesses_of(const Instruction& each) {
  if (const auto* const bytes = dyn_cast<MemIntrinsic>(&each)) {
    const auto* const copy = dyn_cast<MemTransferInst>(bytes);
    return (copy != nullptr && !is_local(copy->getRawSource()) ? plain_read : 0) |
           (is_local(bytes->getRawDest()) ? 0 : plain_write);
  }
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(each)) return is_local(each.getOperand(0)) ? 0 : plain_read | plain_write;
  const Value* const address = getLoadStorePointerOperand(&each);
  if (address == nullptr || is_local(address)) return 0;
  return isa<LoadInst>(each) ? plain_read : plain_write;
}

/// An atomic that reads may be a poll. Not so a comparison that is tried again with what it found: in step, all of a
/// warp's but one would fail in each turn.
bool is_ordered_access(const Instruction& each) {
  const bool retries = isa<AtomicCmpXchgInst>(each) && isa<PHINode>(each.getOperand(1));
  return each.isVolatile() || (each.isAtomic() && !each.use_empty() && !retries);
}

bool is_indirect_call(const Instruction& each) { return isa<CallInst>(each) && cast<CallInst>(each).isIndirectCall(); }

bool may_call_converging(const Instruction& each) {
  return is_indirect_call(each) && flag_of(*each.getModule(), mark::converges_by_pointer) != 0;
}

/// `converging` are the functions with ordered effects.
effects effects_of(const Instruction& each, const function_set& converging) {
  if (callee_name(&each) == active_mask) return needs_point;
  if (const auto* const call = dyn_cast<CallInst>(&each); call != nullptr && !isa<MemIntrinsic>(call)) {
    const Function* const callee = call->getCalledFunction();
    if (converging.contains(callee) || may_call_converging(each)) return plain_read | plain_write | ordered;
    return callee == nullptr || !callee->isDeclaration() ? plain_read | plain_write : 0;
  }
  const effects plain = accesses_of(each);
  if (!is_ordered_access(each)) return plain;
  return ((plain & plain_read) != 0 ? ordered_read : 0) | ((plain & plain_write) != 0 ? ordered_write : 0);
}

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
    if (callee_name(call) == active_mask && call->use_empty()) call->eraseFromParent();
  }
}

/// Whether it has the same value in every turn, though it may be computed there.
bool is_fixed(const Value* value, const Loop& loop, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  if (loop.isLoopInvariant(value)) return true;
  const auto* const made = cast<Instruction>(value);
  return depth < deepest && !isa<PHINode>(made) && !made->mayReadFromMemory() &&
         all_of(made->operands(), [&](const Value* operand) { return is_fixed(operand, loop, depth + 1); });
}

/// Whether the loop goes on until the same access gives another result.
bool repeats_a_poll(const Loop& loop, const LoopInfo& loops) {
  const auto is_poll = [&](const Instruction& each) {
    return is_ordered_access(each) && decides_a_loop(each, loops) &&
           all_of(each.operands(), [&](const Value* operand) { return is_fixed(operand, loop); });
  };
  return any_of(loop.blocks(),
                [&](const BasicBlock* block) { return loops[block] == &loop && any_of(*block, is_poll); });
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
      : flow_(with_loop_edges_split(function)), converging_(converging), count_(count) {
    for (const BasicBlock* block : flow_.order) {
      for (const Instruction& each : *block) of_block_[block] |= effects_of(each, converging);
    }
    for (const Loop* loop : flow_.loops.getLoopsInPreorder()) {
      if (const std::optional<loop_turn> turn = turn_of(*loop)) turns_[loop->getLoopLatch()] = *turn;
    }
    for (BasicBlock* block : flow_.order) pending_after_[block] = place_in(*block, pending_before(*block));
  }

 private:
  [[nodiscard]] effects of_loop(const Loop& loop) const {
    effects all = 0;
    for (const BasicBlock* block : loop.blocks()) all |= of_block_.lookup(block);
    return all;
  }

  /// Nothing if a lane may start its next turn before the others have ended this one.
  [[nodiscard]] std::optional<loop_turn> turn_of(const Loop& loop) const {
    const effects all = of_loop(loop);
    const auto polls = [&](const Instruction& each) {
      return each.getFunction()->hasOptNone() ? each.mayReadFromMemory()
                                              : (effects_of(each, converging_) & ordered_read) != 0;
    };
    if ((all & ordered_read) != 0 && !flow_.is_counted(loop, polls))
      return repeats_a_poll(loop, flow_.loops) ? loop_turn::waits : loop_turn::may_wait;
    if ((all & needs_point) != 0 || conflict(all, all)) return loop_turn::works;
    return std::nullopt;
  }

  /// Lanes were last together where the block's dominator left them, and may be in any block since.
  [[nodiscard]] effects pending_before(const BasicBlock& block) const {
    if (block.isEntryBlock()) return 0;
    const BasicBlock* const parent = flow_.parent_of(block);
    effects pending = pending_after_.lookup(parent);
    for (unsigned between = flow_.place_of(parent) + 1; between < flow_.place_of(&block); ++between)
      pending |= of_block_.lookup(flow_.order[between]);
    return pending;
  }

  effects place_in(BasicBlock& block, effects pending) {
    for (Instruction& each : make_early_inc_range(block)) {
      const effects now = effects_of(each, converging_);
      if ((now & needs_point) != 0 || conflict(pending, now)) {
        Value* const lanes = add_point(each, loop_turn::works);
        if (callee_name(&each) == active_mask) {
          replace(each, lanes);
          pending = 0;
          continue;
        }
        pending = 0;
      }
      pending = joins_warp(each) ? 0 : pending | now;
    }
    // One point before a loop saves one in each of its turns.
    const Loop* const next = flow_.loops[block.getSingleSuccessor()];
    const bool enters = next != nullptr && next->getLoopPreheader() == &block;
    if (!turns_.contains(&block) && !(enters && conflict(pending, of_loop(*next)))) return pending;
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
  DenseMap<const BasicBlock*, effects> of_block_;
  DenseMap<const BasicBlock*, effects> pending_after_;
  DenseMap<const BasicBlock*, loop_turn> turns_;  ///< By the latches that get a point.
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

bool is_shared_volatile(const Instruction& instruction) {
  return instruction.isVolatile() && accesses_of(instruction) != 0;
}

bool shows_convergence(const Function& function) {
  return any_of(instructions(function), [](const Instruction& each) {
    return is_shared_volatile(each) || callee_name(&each) == active_mask || may_call_converging(each);
  });
}

void pin_volatile_accesses(Function& function) {
  remove_pins(function);
  for (Instruction* each : all_of_kind(function)) {
    if (!is_shared_volatile(*each)) continue;
    IRBuilder<> builder(each);
    call_named(builder, active_mask, builder.getInt32Ty());
  }
}

void place_convergence_points(ArrayRef<Function*> functions) {
  for (Function* function : functions) remove_pins(*function);
  if (none_of(functions, [](const Function* each) { return shows_convergence(*each); })) return;
  function_set converging;
  const auto is_ordered = [&](const Instruction& each) { return (effects_of(each, converging) & ordered) != 0; };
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
