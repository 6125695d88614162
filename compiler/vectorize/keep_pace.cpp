#include "keep_pace.hpp"

#include "hazards.hpp"
#include "marks.hpp"
#include "strides.hpp"

namespace lockstep::compiler {
namespace {

/// What a thread may have done with one variable since the last barrier.
enum class progress { nothing, read, read_and_exchanged };

const Value* shared_variable_of(const Instruction& access) {
  const Value* const address = getLoadStorePointerOperand(&access);
  const Value* const object = address != nullptr ? getUnderlyingObject(address, 0) : nullptr;
  return object != nullptr && has_mark(object, mark::shared) ? object : nullptr;
}

/// The stores to `variable` that a warp call, and no barrier, may part from a load of it.
SmallVector<Instruction*> early_stores(const control_flow& flow, const Value* variable) {
  DenseMap<const BasicBlock*, progress> at_start;
  SmallSetVector<Instruction*, 4> found;
  for (bool changed = true; std::exchange(changed, false);) {
    for (BasicBlock* block : flow.order) {
      progress now = at_start[block];
      for (Instruction& each : *block) {
        if (is_barrier(each)) now = progress::nothing;
        if (is_warp_call(each) && now == progress::read) now = progress::read_and_exchanged;
        if (shared_variable_of(each) != variable) continue;
        if (isa<LoadInst>(each)) now = std::max(now, progress::read);
        if (isa<StoreInst>(each) && now == progress::read_and_exchanged) found.insert(&each);
      }
      for (const BasicBlock* next : successors(block)) {
        if (at_start[next] < now) changed = true, at_start[next] = now;
      }
    }
  }
  return found.takeVector();
}

/// Whether a thread may load `variable` after its last barrier in a turn of the loop, and store to it before its next.
bool laps_the_others(const Loop& loop, const Value* variable) {
  const auto reaches = [&](BasicBlock* from, bool forwards) {
    SmallSetVector<BasicBlock*, 16> seen;
    forwards ? seen.insert(succ_begin(from), succ_end(from)) : void(seen.insert(from));
    const auto decides = [&](const Instruction& each) {
      return is_barrier(each) || (isa<StoreInst>(each) == forwards && shared_variable_of(each) == variable);
    };
    for (size_t next = 0; next < seen.size(); ++next) {
      BasicBlock& block = *seen[next];
      SmallVector<const Instruction*> found(make_pointer_range(make_filter_range(block, decides)));
      if (!found.empty() && !is_barrier(forwards ? *found.front() : *found.back())) return true;
      if (found.empty() && forwards) seen.insert(succ_begin(&block), succ_end(&block));
      if (found.empty() && !forwards && &block != loop.getHeader()) seen.insert(pred_begin(&block), pred_end(&block));
    }
    return false;
  };
  return has_barrier(loop) && reaches(loop.getLoopLatch(), false) && reaches(loop.getLoopLatch(), true);
}

hazards hazards_of(const control_flow& flow, unsigned lanes) { return find_hazards(flow, shapes_in_gang(flow, lanes)); }

}  // namespace

void keep_warps_in_pace(Function& thread, const control_flow& flow, unsigned lanes) {
  SmallSetVector<const Value*, 4> variables;
  for (const Instruction& each : instructions(thread)) variables.insert(shared_variable_of(each));
  variables.remove(nullptr);

  std::optional<hazards> without;
  unsigned tries_left = 16;  // Each analyses the whole function.
  const auto add_barrier = [&](Instruction* before, function_ref<bool()> helps) {
    if (!without) without = hazards_of(flow, lanes);
    if (!without->waits.empty()) return false;  // What a thread waits for may come after that barrier.
    IRBuilder<> builder(before);
    CallInst* const added = builder.CreateCall(
        opaque_step(*thread.getParent(), step::barrier, FunctionType::get(builder.getVoidTy(), false)));
    const bool serves =
        helps() && !may_wait_at_different_barriers(flow) && hazards_of(flow, lanes).all.size() <= without->all.size();
    if (!serves) added->eraseFromParent();
    return serves;
  };
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    if (any_of(variables, [&](const Value* variable) { return laps_the_others(*loop, variable); }))
      add_barrier(loop->getLoopLatch()->getTerminator(), [] { return true; });
  }
  if (none_of(instructions(thread), is_warp_call)) return;

  const auto barrier_serves = [&](Instruction* before, const Value* variable, Instruction* store) {
    return add_barrier(before, [&] { return !is_contained(early_stores(flow, variable), store); });
  };
  for (const Value* variable : variables) {
    for (Instruction* store : early_stores(flow, variable)) {
      if (tries_left == 0 || !is_contained(early_stores(flow, variable), store)) continue;
      // Just before it, or else at the end of a block that dominates it.
      Instruction* before = store;
      const DomTreeNode* node = flow.dominators[store->getParent()];
      while (!barrier_serves(before, variable, store) && --tries_left != 0 && (node = node->getIDom()) != nullptr)
        before = node->getBlock()->getTerminator();
    }
  }
}

}  // namespace lockstep::compiler
