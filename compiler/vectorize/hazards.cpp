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

/// It surely waits if it sleeps, or goes on until the same access gives another result.
bool shows_a_wait(const Instruction& each, const Loop& loop, const control_flow& flow) {
  if (!listens(each) || isa<FenceInst>(each)) return false;
  return gives_way(each) || (flow.loops[each.getParent()] == &loop && loop.hasLoopInvariantOperands(&each) &&
                             decides_a_loop(each, flow.loops));
}

// A fiber lets the others run at each of these, where a gang would keep the core.
void find_waits(const control_flow& flow, hazards& found) {
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    if (flow.is_counted(*loop, may_poll)) continue;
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

void find_unmet(const control_flow& flow, const shapes& among, function_ref<bool(const Instruction&)> meeting,
                hazards& found) {
  const block_set later = flow.leading_to(meeting);
  SmallVector<const BasicBlock*> meeting_blocks;
  copy_if(flow.order, std::back_inserter(meeting_blocks),
          [&](const BasicBlock* each) { return any_of(*each, meeting); });
  block_set unmet;
  for (const auto& [branch, whole] : among.partings()) {
    if (!later.contains(branch)) continue;
    const parting staying = flow.part_at(branch, &later);
    for (const BasicBlock* block : meeting_blocks) {
      if (!staying.controls(block) || !unmet.insert(block).second) continue;
      const bool has_barrier = any_of(*block, is_barrier);
      found.has_unmet_barrier |= has_barrier;
      found.all.push_back(has_barrier ? hazards::hazard{&*find_if(*block, is_barrier),
                                                        "the threads of a block may not reach this barrier together"}
                                      : hazards::hazard{&*find_if(*block, meeting),
                                                        "the lanes of a warp may not reach this warp call together"});
    }
  }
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

hazards find_hazards(const control_flow& flow, const shapes& in_gang) {
  hazards found;
  find_waits(flow, found);
  find_unmet(flow, in_gang, is_meeting, found);
  if (any_of(flow.order, [](const BasicBlock* block) { return any_of(*block, is_barrier); }))
    find_unmet(flow, shapes(flow, shape_in_block), is_barrier, found);
  find_departures(flow, in_gang, found);
  return found;
}

}  // namespace lockstep::compiler
