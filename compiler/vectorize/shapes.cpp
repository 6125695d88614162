#include "shapes.hpp"

namespace lockstep::compiler {
namespace {

/// The most that can be said of a value that has either shape.
shape either(shape a, shape b) {
  if (a.kind == shape::form::unknown) return b;
  if (b.kind == shape::form::unknown) return a;
  if (!a.is_linear() || !b.is_linear() || a.stride != b.stride) return shape::varying();
  return {shape::form::linear, a.stride, a.guarded || b.guarded};
}

}  // namespace

shape shapes::of_phi(const PHINode& phi) const {
  if (is_join(phi.getParent())) {
    // Whichever way a thread came, it has the same value, unless that was made in a loop that it has left.
    const Value* const same = phi.hasConstantValue();
    return same != nullptr && !isa<Instruction>(same) ? (*this)[same] : shape::varying();
  }
  shape found;
  for (const Value* incoming : phi.incoming_values()) found = either(found, (*this)[incoming]);
  return found;
}

// Starts from the hope that no threads part, and gives up as little of it as it must.
shapes::shapes(const control_flow& flow, rule shape_of) {
  for (const Argument& each : flow.order.front()->getParent()->args()) known_[&each] = shape_of(each, *this);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const BasicBlock* block : flow.order) {
      for (const Instruction& instruction : *block) {
        const shape before = (*this)[&instruction];
        if (instruction.getType()->isVoidTy() || before == shape::varying()) continue;
        const auto* const phi = dyn_cast<PHINode>(&instruction);
        const shape now = either(before, phi != nullptr ? of_phi(*phi) : shape_of(instruction, *this));
        known_[&instruction] = now;
        changed |= now != before;
      }
      const Instruction* const end = block->getTerminator();
      if (end->getNumSuccessors() < 2 || (*this)[end->getOperand(0)].is_uniform() || partings_.contains(block))
        continue;
      const parting& found = partings_[block] = flow.part_at(block);
      joins_.insert(found.joins.begin(), found.joins.end());
      changed = true;
    }
  }
}

}  // namespace lockstep::compiler
