#include "control_flow.hpp"

namespace lockstep::compiler {

control_flow::control_flow(Function& function) : dominators(function), loops(dominators) {
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    place_[block] = static_cast<unsigned>(order.size());
    order.push_back(block);
  }
}

bool control_flow::is_reducible() const {
  return all_of(order, [&](const BasicBlock* from) {
    return all_of(successors(from), [&](const BasicBlock* to) {
      if (place_.lookup(to) > place_.lookup(from)) return true;
      return loops.isLoopHeader(to) && loops.getLoopFor(to)->getLoopLatch() == from;
    });
  });
}

// Each group of threads carries a label along the edges. A block that gets two labels is a join, and starts a new one.
bool control_flow::follow(ArrayRef<edge> edges, const Loop* loop, const block_set* only, parting& found) const {
  using label = unsigned;
  label labels = 0;
  std::map<unsigned, SmallSetVector<label, 2>> waiting;  // By the place of the block that they have come to.
  SmallSetVector<label, 2> gone;                         // Round the loop, or out of it.
  const auto send = [&](const BasicBlock* from, const BasicBlock* to, label group) {
    if (only != nullptr && !only->contains(to)) return;
    if (loop != nullptr && (to == loop->getHeader() || !loop->contains(to))) {
      gone.insert(group);
    } else if (place_.lookup(to) > place_.lookup(from)) {
      waiting[place_.lookup(to)].insert(group);
    }
  };
  for (const auto& [from, to] : edges) send(from, to, labels++);

  while (!waiting.empty()) {
    const auto next = waiting.extract(waiting.begin());
    const BasicBlock* const block = order[next.key()];
    const bool joins = next.mapped().size() > 1;
    if (joins) found.joins.insert(block);
    if (waiting.empty() && gone.empty()) return false;
    found.apart.insert(block);
    const label group = joins ? labels++ : next.mapped().front();
    for (const BasicBlock* to : successors(block)) send(block, to, group);
    if (succ_empty(block)) gone.insert(group);
  }
  return gone.size() > 1;
}

parting control_flow::part_at(const BasicBlock* branch, const block_set* only) const {
  parting found;
  SmallVector<edge> edges;
  for (const BasicBlock* to : successors(branch)) edges.emplace_back(branch, to);
  for (const Loop* loop = loops.getLoopFor(branch); follow(edges, loop, only, found) && loop != nullptr;
       loop = loop->getParentLoop()) {
    found.loops.push_back(loop);
    SmallVector<Loop::Edge> exits;
    loop->getExitEdges(exits);
    edges.assign(exits.begin(), exits.end());
    for (const auto& [from, to] : edges) found.joins.insert(to);
  }
  return found;
}

block_set control_flow::leading_to(function_ref<bool(const Instruction&)> wanted) const {
  block_set found;
  std::vector<const BasicBlock*> open;
  copy_if(order, std::back_inserter(open), [&](const BasicBlock* block) { return any_of(*block, wanted); });
  while (!open.empty()) {
    const BasicBlock* const block = open.back();
    open.pop_back();
    if (found.insert(block).second) append_range(open, predecessors(block));
  }
  return found;
}

}  // namespace lockstep::compiler
