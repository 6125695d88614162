#include "finish/unrolling.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "finish/evolution.hpp"

namespace lockstep::compiler {
namespace {

/// In instructions.
constexpr uint64_t budget = 4000;

bool asks_for_unrolling(const Loop& loop) {
  return any_of(std::array{"llvm.loop.unroll.enable", "llvm.loop.unroll.full", "llvm.loop.unroll.count"},
                [&](const char* name) { return findOptionMDForLoop(&loop, name) != nullptr; });
}

/// nvcc unrolls such a loop unasked, so that the array can be registers.
bool indexes_a_small_array(const Loop& loop) {
  constexpr uint64_t most_bytes = 512;
  const auto indexes = [&](const Instruction& each) {
    const auto* const array = isa<GetElementPtrInst>(each) ? dyn_cast<AllocaInst>(getUnderlyingObject(&each)) : nullptr;
    return array != nullptr && !loop.hasLoopInvariantOperands(&each) &&
           !cast<GetElementPtrInst>(each).hasAllConstantIndices() &&
           array->getAllocationSize(each.getDataLayout()).value_or(TypeSize::getZero()) <= most_bytes;
  };
  return findOptionMDForLoop(&loop, "llvm.loop.unroll.disable") == nullptr &&
         any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, indexes); });
}

class unrolling_plan {
 public:
  explicit unrolling_plan(Function& function) : analyses_(function), size_(function.getInstructionCount()) {}

  /// The function's instructions, if those loops are unrolled that then have at most `most`.
  uint64_t size_with(uint64_t most) {
    rolled.clear();
    for_arrays.clear();
    uint64_t size = size_;
    for (Loop* loop : analyses_.loops) size += growth_of(*loop, most);
    return size;
  }

  std::vector<Loop*> rolled;
  std::vector<Loop*> for_arrays;  ///< Unrolled, though they do not ask.

 private:
  uint64_t growth_of(Loop& loop, uint64_t most) {
    uint64_t own = 0, growth = 0;
    for (const BasicBlock* block : loop.blocks()) own += block->size();
    for (Loop* inner : loop) growth += growth_of(*inner, most);
    constexpr uint64_t most_unasked = 300;
    const bool asks = asks_for_unrolling(loop), is_for_array = !asks && indexes_a_small_array(loop);
    if (!asks && !is_for_array) most = std::min(most, most_unasked);
    const uint64_t tests = analyses_.evolution.getSmallConstantMaxTripCount(&loop);
    const uint64_t unrolled = (own + growth) * (loop.isRotatedForm() || tests < 2 ? tests : tests - 1);
    if (unrolled == 0 || unrolled > most) {
      rolled.push_back(&loop);
      return growth;
    }
    if (is_for_array) for_arrays.push_back(&loop);
    return unrolled - own;
  }

  loop_evolution analyses_;
  uint64_t size_;
};

}  // namespace

void unroll_loops(Function& function, const pipelines& run) {
  run(function, "loop-simplify");
  {
    constexpr uint64_t least = 64;
    unrolling_plan plan(function);
    if (uint64_t most = 16 * budget; plan.size_with(most) > budget) {
      while (plan.size_with(most /= 2) > budget && most > least) continue;
      for (Loop* loop : plan.rolled) loop->setLoopAlreadyUnrolled();
    }
    for (Loop* loop : plan.for_arrays) addStringMetadataToLoop(loop, "llvm.loop.unroll.full", 1);
  }
  run(function, "loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound>");
}

}  // namespace lockstep::compiler
