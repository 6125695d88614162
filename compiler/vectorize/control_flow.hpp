// Where threads that part at a branch are apart, and where they meet again.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// What follows if threads take different sides of one branch.
struct parting {
  block_set apart;                 ///< The blocks that only some of them may reach, before all meet or go round.
  block_set joins;                 ///< The blocks that they may reach by different edges, or in different turns.
  std::vector<const Loop*> loops;  ///< The loops that they may leave in different turns.

  [[nodiscard]] bool controls(const BasicBlock* block) const {
    return apart.contains(block) || any_of(loops, [&](const Loop* loop) { return loop->contains(block); });
  }
};

/// Of a function whose loops have one latch each. It must not change while this exists.
class control_flow {
 public:
  explicit control_flow(Function& function);

  [[nodiscard]] bool is_reducible() const;

  /// With `only`, a thread that goes to any other block is taken to have returned.
  [[nodiscard]] parting part_at(const BasicBlock* branch, const block_set* only = nullptr) const;

  /// The blocks from which an instruction that is `wanted` can be reached.
  [[nodiscard]] block_set leading_to(function_ref<bool(const Instruction&)> wanted) const;

  /// The nearest dominator that is in no loop which `block` is outside of.
  [[nodiscard]] BasicBlock* parent_of(const BasicBlock& block) const;

  /// Whether the loop ends, whatever the instructions give for which `polls` holds.
  [[nodiscard]] bool is_counted(const Loop& loop, function_ref<bool(const Instruction&)> polls) const;

  /// In `order`.
  [[nodiscard]] unsigned place_of(const BasicBlock* block) const { return place_.lookup(block); }

  DominatorTree dominators;
  LoopInfo loops;
  /// Every edge leads forward in it, except from a latch to its header. A loop's blocks are together, and a branch's
  /// arms are in the order of the source.
  std::vector<BasicBlock*> order;

 private:
  using edge = std::pair<const BasicBlock*, const BasicBlock*>;

  /// Follows the threads on each of `edges` through one turn of `loop`. Returns whether they are still apart then.
  bool follow(ArrayRef<edge> edges, const Loop* loop, const block_set* only, parting& found) const;

  DenseMap<const BasicBlock*, unsigned> place_;
};

}  // namespace lockstep::compiler
