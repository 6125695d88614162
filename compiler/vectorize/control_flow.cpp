#include "control_flow.hpp"

namespace lockstep::compiler {
namespace {

/// Of two successors, it takes last the one that is first in the function.
std::vector<BasicBlock*> post_order_of(Function& function) {
  DenseMap<const BasicBlock*, size_t> position;
  for (const auto& [number, block] : enumerate(function)) position[&block] = number;
  std::vector<BasicBlock*> done;
  block_set seen{&function.getEntryBlock()};
  for (std::vector<BasicBlock*> path{&function.getEntryBlock()}; !path.empty();) {
    BasicBlock* next = nullptr;
    for (BasicBlock* to : successors(path.back())) {
      if (!seen.contains(to) && (next == nullptr || position.lookup(to) > position.lookup(next))) next = to;
    }
    if (next != nullptr) {
      seen.insert(path.emplace_back(next));
    } else {
      done.push_back(path.back());
      path.pop_back();
    }
  }
  return done;
}

/// Tells the values of a loop that no poll affects.
struct steadiness {
  const control_flow& flow;
  const Loop& loop;
  function_ref<bool(const Instruction&)> polls;
  SmallPtrSet<const Value*, 16> seen = {};

  bool of_branches(ArrayRef<BasicBlock*> blocks) {
    return all_of(blocks, [&](const BasicBlock* block) { return of(block->getTerminator()); });
  }

  /// What it holds a counter to. The counter gets there, though the bound may be read again in each turn.
  [[nodiscard]] const Value* bound_of_counter(const Instruction& test) const {
    using namespace PatternMatch;
    const auto counts = [&](const Value* value) {
      return any_of(loop.getHeader()->phis(), [&](const PHINode& phi) {
        Value* const next = phi.getIncomingValueForBlock(loop.getLoopLatch());
        Value* step = nullptr;
        return match(value, m_ZExtOrSExtOrSelf(m_CombineOr(m_Specific(&phi), m_Specific(next)))) &&
               match(next, m_c_Add(m_Specific(&phi), m_Value(step))) && loop.isLoopInvariant(step);
      });
    };
    if (!isa<ICmpInst>(test) || cast<ICmpInst>(test).isEquality()) return nullptr;
    return counts(test.getOperand(0)) ? test.getOperand(1) : counts(test.getOperand(1)) ? test.getOperand(0) : nullptr;
  }

  bool of(const Value* value) {
    const auto* const instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || !loop.contains(instruction) || !seen.insert(value).second) return true;
    if (polls(*instruction)) return false;
    if (const Value* const bound = bound_of_counter(*instruction)) {
      const auto is_ordered = [&](const Instruction& each) {
        return polls(each) && !(isa<LoadInst>(each) && cast<LoadInst>(each).isSimple());
      };
      return steadiness{flow, loop, is_ordered}.of(bound);
    }
    if (const BasicBlock* const block = instruction->getParent(); isa<PHINode>(value) && block != loop.getHeader()) {
      const unsigned first = flow.place_of(flow.parent_of(*block));
      if (!of_branches(flow.loops[block] != &loop ? loop.getBlocks()
                                                  : ArrayRef(flow.order).slice(first, flow.place_of(block) - first)))
        return false;
    }
    return all_of(instruction->operands(), [&](const Value* operand) { return of(operand); });
  }
};

}  // namespace

control_flow::control_flow(Function& function) : dominators(function), loops(dominators) {
  // In a loop's list, a header stands for all of an inner loop.
  std::map<const Loop*, std::vector<BasicBlock*>> members;
  const std::vector<BasicBlock*> backwards = post_order_of(function);
  for (BasicBlock* block : reverse(backwards)) {
    members[loops[block]].push_back(block);
    if (loops.isLoopHeader(block)) members[loops[block]->getParentLoop()].push_back(block);
  }
  const std::function<void(const Loop*)> append = [&](const Loop* loop) {
    for (BasicBlock* block : members[loop]) loops[block] == loop ? order.push_back(block) : append(loops[block]);
  };
  append(nullptr);
  for (const auto& [number, block] : enumerate(order)) place_[block] = static_cast<unsigned>(number);
}

BasicBlock* control_flow::parent_of(const BasicBlock& block) const {
  BasicBlock* parent = dominators[&block]->getIDom()->getBlock();
  for (const Loop* loop = loops[parent]; loop != nullptr && !loop->contains(&block); loop = loops[parent])
    parent = dominators[loop->getHeader()]->getIDom()->getBlock();
  return parent;
}

bool control_flow::is_counted(const Loop& loop, function_ref<bool(const Instruction&)> polls) const {
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  const bool always_tested = all_of(exiting, [&](const BasicBlock* test) {
    return dominators.dominates(test, loop.getLoopLatch()) && loops[test] == &loop;
  });
  return !exiting.empty() &&
         steadiness{*this, loop, polls}.of_branches(always_tested ? ArrayRef(exiting) : loop.getBlocks());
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
