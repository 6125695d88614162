#include "hazards.hpp"

#include "finish/atomics.hpp"
#include "finish/effects.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::loop_turn;

/// Whether its result may come from memory that another thread writes.
bool may_poll(const Instruction& instruction) {
  return instruction.mayReadOrWriteMemory() && !reads_arguments(instruction) && !is_warp_call(instruction);
}

/// Among a block's threads. A kernel without races reads one value from one address, between two barriers.
shape shape_in_block(const Value& value, const shapes& known) {
  if (const auto* const given = dyn_cast<Argument>(&value)) {
    return given->getArgNo() - argument::thread_idx < 3 ? shape::varying() : shape::uniform();
  }
  const auto& instruction = cast<Instruction>(value);
  const bool own = isa<AllocaInst>(instruction) || instruction.isVolatile() || runs_for_each_thread(instruction) ||
                   step_of(&value) != step::none;
  return !own && known.has_uniform_operands(instruction) ? shape::uniform() : shape::varying();
}

/// Whether it hears from other threads, or from the clock. A loop that was outlined answers through memory.
bool listens(const Instruction& each) {
  if (isa<FenceInst>(each) || gives_way(each)) return true;
  return (is_indivisible(each) && (!each.use_empty() || any_of(each.operands(), IsaPred<AllocaInst>))) ||
         (is_shared_volatile(each) && !each.use_empty());
}

/// Whether it is a load whose address follows a variable of the loop.
bool moves_on(const Instruction& each, const Loop& loop) {
  if (!isa<LoadInst>(each)) return false;
  SmallSetVector<const Value*, 16> sources;
  sources.insert(each.getOperand(0));
  for (size_t next = 0; next < sources.size(); ++next) {
    const auto* const source = dyn_cast<Instruction>(sources[next]);
    if (source == nullptr || !loop.contains(source) || source->mayReadFromMemory()) continue;
    if (isa<PHINode>(source) && source->getParent() == loop.getHeader()) return true;
    sources.insert(source->value_op_begin(), source->value_op_end());
  }
  return false;
}

/// It surely waits if it sleeps, or goes on until the same access gives another result.
bool shows_a_wait(const Instruction& each, const Loop& loop, const control_flow& flow) {
  if (!listens(each) || isa<FenceInst>(each)) return false;
  return gives_way(each) || (flow.loops[each.getParent()] == &loop && loop.hasLoopInvariantOperands(&each) &&
                             decides_a_loop(each, flow.loops));
}

// A fiber lets the others run at each of these, where a gang would keep the core.
void find_waits(const control_flow& flow, hazards& found) {
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    const bool hears = any_of(loop->blocks(), [](const BasicBlock* block) { return any_of(*block, listens); });
    if (flow.is_counted(*loop,
                        [&](const Instruction& each) { return may_poll(each) && (hears || !moves_on(each, *loop)); }))
      continue;
    const bool always_meets = any_of(loop->blocks(), [&](const BasicBlock* block) {
      return any_of(*block, is_barrier) && flow.dominators.dominates(block, loop->getLoopLatch());
    });
    for (const BasicBlock* block : loop->blocks()) {
      for (const Instruction& each : *block) {
        if (!listens(each) && (always_meets || (!is_indivisible(each) && !is_warp_call(each)))) continue;
        if (found.waits.insert({loop, loop_turn::may_wait}).second)
          found.all.push_back({&each, "it may wait for another thread: what it reads decides when this loop ends"});
        if (shows_a_wait(each, *loop, flow)) found.waits[loop] = loop_turn::waits;
      }
    }
  }
}

/// The blocks with a `meeting` that some threads may reach while others are on their way to any.
SetVector<const BasicBlock*> find_unmet(const control_flow& flow, const shapes& among,
                                        function_ref<bool(const Instruction&)> meeting) {
  const block_set later = flow.leading_to(meeting);
  SmallVector<const BasicBlock*> meeting_blocks;
  copy_if(flow.order, std::back_inserter(meeting_blocks),
          [&](const BasicBlock* each) { return any_of(*each, meeting); });
  SetVector<const BasicBlock*> unmet;
  for (const auto& [branch, whole] : among.partings()) {
    if (!later.contains(branch)) continue;
    const parting staying = flow.part_at(branch, &later);
    for (const BasicBlock* block : meeting_blocks) {
      if (staying.controls(block)) unmet.insert(block);
    }
  }
  return unmet;
}

/// A gang runs the blocks that only the edge to `exit` leads to at once, unless it leaves a loop, and the rest last.
const Instruction* find_late_effect(const control_flow& flow, const BasicBlock* from, const BasicBlock* exit) {
  const bool at_once = exit->getSinglePredecessor() == from && flow.loops[from] == nullptr;
  for (const BasicBlock* block : depth_first(exit)) {
    if (at_once && flow.dominators.dominates(exit, block)) continue;
    if (const auto found = find_if(*block, has_effect); found != block->end()) return &*found;
  }
  return nullptr;
}

void find_departures(const control_flow& flow, const shapes& in_gang, hazards& found) {
  const block_set later = flow.leading_to(is_meeting);
  for (const auto& [branch, whole] : in_gang.partings()) {
    if (none_of(successors(branch), [&](const BasicBlock* to) { return later.contains(to); })) continue;
    const parting staying = flow.part_at(branch, &later);
    for (const BasicBlock* from : flow.order) {
      if (from != branch && !staying.controls(from)) continue;
      for (const BasicBlock* to : successors(from)) {
        if (const Instruction* const effect = later.contains(to) ? nullptr : find_late_effect(flow, from, to))
          found.all.push_back({effect, "some threads may write this while others are at a barrier or warp call"});
      }
    }
  }
}

}  // namespace

bool has_effect(const Instruction& instruction) {
  return instruction.mayWriteToMemory() && none_of(*instruction.getParent(), is_fault);
}

bool may_wait_at_different_barriers(const control_flow& flow) {
  return any_of(flow.order, [](const BasicBlock* block) { return any_of(*block, is_barrier); }) &&
         !find_unmet(flow, shapes(flow, shape_in_block), is_barrier).empty();
}

hazards find_hazards(const control_flow& flow, const shapes& in_gang) {
  hazards found;
  find_waits(flow, found);
  for (const BasicBlock* block : find_unmet(flow, in_gang, is_meeting)) {
    if (const auto barrier = find_if(*block, is_barrier); barrier != block->end()) {
      found.all.push_back({&*barrier, "the lanes of a warp may not reach this barrier together"});
      found.has_unmet_barrier = true;
    } else {
      found.all.push_back({&*find_if(*block, is_meeting), "the lanes of a warp may not reach this warp call together"});
    }
  }
  find_departures(flow, in_gang, found);
  return found;
}

}  // namespace lockstep::compiler
