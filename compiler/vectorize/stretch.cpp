#include "stretch.hpp"

#include <llvm/ADT/SetOperations.h>

namespace lockstep::compiler {
namespace {

/// The blocks that a lane may run while others of its gang have something left to do elsewhere.
block_set run_apart(const control_flow& flow, const shapes& in_gang) {
  const block_set later = flow.leading_to(has_effect);
  block_set apart;
  for (const auto& [branch, whole] : in_gang.partings()) {
    const parting staying = flow.part_at(branch, &later);
    apart.insert(staying.apart.begin(), staying.apart.end());
    for (const Loop* loop : staying.loops) apart.insert(loop->block_begin(), loop->block_end());
  }
  return apart;
}

/// Nothing if there is another way in. A lane that goes to a block outside `busy` has as good as returned.
std::optional<stretch> stretch_between(BasicBlock* before, BasicBlock* end, const block_set& busy) {
  stretch made{before, end, {}};
  for (SmallVector<const BasicBlock*> open(successors(before)); !open.empty();) {
    const BasicBlock* const block = open.pop_back_val();
    if (block == before) return std::nullopt;
    if (block != end && busy.contains(block) && made.blocks.insert(block).second) append_range(open, successors(block));
  }
  const auto is_closed = [&](const BasicBlock* block) {
    return all_of(predecessors(block),
                  [&](const BasicBlock* from) { return from == before || made.blocks.contains(from); });
  };
  return all_of(made.blocks, is_closed) && (end == nullptr || is_closed(end)) ? std::optional(made) : std::nullopt;
}

}  // namespace

stretch find_stretch(const control_flow& flow, const shapes& in_gang, const hazards& found) {
  block_set needed;
  for (const hazards::hazard& each : found.all) needed.insert(each.at->getParent());
  for (const auto& [loop, turn] : found.waits) needed.insert(loop->getHeader());
  const block_set apart = run_apart(flow, in_gang);
  const block_set busy = flow.leading_to([](const Instruction& each) { return each.mayHaveSideEffects(); });

  // A barrier that threads may reach apart can be met at any later one.
  std::vector<BasicBlock*> ends;
  copy_if(flow.order, std::back_inserter(ends),
          [&](const BasicBlock* block) { return !found.has_unmet_barrier && is_barrier(block->front()); });
  ends.push_back(nullptr);

  const auto is_needed = [&](const BasicBlock* block) { return needed.contains(block); };
  const unsigned last = flow.place_of(*find_if(reverse(flow.order), is_needed));
  for (const DomTreeNode* node = flow.dominators[*find_if(flow.order, is_needed)]->getIDom();; node = node->getIDom()) {
    if (apart.contains(node->getBlock())) continue;
    for (BasicBlock* end : ends) {
      if (end != nullptr && flow.place_of(end) <= last) continue;
      const std::optional<stretch> made = stretch_between(node->getBlock(), end, busy);
      if (made && set_is_subset(needed, made->blocks)) return *made;
    }
  }
}

}  // namespace lockstep::compiler
