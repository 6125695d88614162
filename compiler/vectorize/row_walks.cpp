#include "row_walks.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "finish/evolution.hpp"
#include "records.hpp"
#include "steps.hpp"

namespace lockstep::compiler {
namespace {

/// Each takes about 200 instructions, and a test for each other access of its loop.
constexpr unsigned most_walks = 12, most_accesses = 8;

uint64_t bytes_accessed(Instruction& access) {
  return access.getDataLayout().getTypeSizeInBits(getLoadStoreType(&access)) / 8;
}

/// Empty if the loop has other effects.
SmallVector<Instruction*> plain_accesses(const Loop& loop) {
  SmallVector<Instruction*> found;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& each : *block) {
      if (isa<LoadInst, StoreInst>(each) && !each.isVolatile() && !each.isAtomic()) {
        found.push_back(&each);
      } else if (each.mayHaveSideEffects() || each.mayReadFromMemory() || step_of(&each) != step::none) {
        return {};
      }
    }
  }
  return found;
}

/// Takes a loop's narrow indices not to wrap, which LLVM seldom proves.
class index_widener : public SCEVRewriteVisitor<index_widener> {
 public:
  index_widener(ScalarEvolution& evolution, const Loop& loop, const SCEV* repeats)
      : SCEVRewriteVisitor(evolution), loop_(loop), repeats_(repeats) {}

  const SCEV* visitSignExtendExpr(const SCEVSignExtendExpr* extension) { return widen(*extension); }
  const SCEV* visitZeroExtendExpr(const SCEVZeroExtendExpr* extension) { return widen(*extension); }

  SmallVector<const SCEV*> wraps;  ///< Each is zero if one index ends where it would with no wrapping.

 private:
  const SCEV* widen(const SCEVCastExpr& extension) {
    const auto* const narrow = dyn_cast<SCEVAddRecExpr>(extension.getOperand());
    if (narrow == nullptr || narrow->getLoop() != &loop_ || !narrow->isAffine() ||
        SE.getTypeSizeInBits(narrow->getType()) > 32 || SE.getTypeSizeInBits(extension.getType()) != 64)
      return &extension;
    const auto extend = [&](const SCEV* each) {
      return SE.getCastExpr(extension.getSCEVType(), each, extension.getType());
    };
    const SCEV* const first = extend(narrow->getStart());
    const SCEV* const step = SE.getSignExtendExpr(narrow->getStepRecurrence(SE), extension.getType());
    const SCEV* const last =
        SE.getAddExpr(first, SE.getMulExpr(step, SE.getNoopOrZeroExtend(repeats_, step->getType())));
    wraps.push_back(SE.getMinusSCEV(last, extend(narrow->evaluateAtIteration(repeats_, SE))));
    return SE.getAddRecExpr(first, step, &loop_, SCEV::FlagAnyWrap);
  }

  const Loop& loop_;
  const SCEV* repeats_;
};

/// An innermost loop with one exit, which a gang's lanes take together.
class counted_loop {
 public:
  counted_loop(Loop& loop, loop_evolution& analyses, tile_size tile)
      : loop_(loop),
        dominators_(analyses.dominators),
        evolution_(analyses.evolution),
        tile_(tile),
        before_(loop.getLoopPreheader()->getTerminator()),
        expander_(make_expander(evolution_, before_->getDataLayout())),
        accesses_(plain_accesses(loop)),
        repeats_(evolution_.getBackedgeTakenCount(&loop)) {}

  void add_walks(const shapes& known, row_walks& into) {
    if (isa<SCEVCouldNotCompute>(repeats_) || !expander_.isSafeToExpandAt(repeats_, before_) ||
        evolution_.getTypeSizeInBits(repeats_->getType()) > 64 ||
        evolution_.getUnsignedRangeMax(repeats_).ult(tile_.least))
      return;
    for (Instruction* access : accesses_) {
      if (into.size() == most_walks || !walks(*access, known)) continue;
      const SmallVector<Instruction*> others(
          make_filter_range(accesses_, [&](Instruction* other) { return may_conflict(*access, *other); }));
      if (others.size() > most_accesses || !all_of(others, [&](Instruction* other) { return has_ends(*other); }))
        continue;
      IRBuilder<> builder(before_);
      Value* is_alone = moves_evenly(*access);
      for (Instruction* other : others) {
        is_alone = builder.CreateAnd(moves_evenly(*other), is_alone);
        is_alone = builder.CreateAnd(are_apart(*access, *other), is_alone);
      }
      if (turn_ == nullptr) count_turns();
      into[access] = {expand(ends_of(*access).first), is_alone, turn_, tiled_turns_};
    }
  }

 private:
  const SCEV* exact_address_of(Instruction& access) { return evolution_.getSCEV(getLoadStorePointerOperand(&access)); }
  const SCEV* address_of(Instruction& access) {
    return index_widener(evolution_, loop_, repeats_).visit(exact_address_of(access));
  }
  Value* expand(const SCEV* value) { return expander_.expandCodeFor(value, value->getType(), before_); }

  bool walks(Instruction& access, const shapes& known) {
    Value* const address = getLoadStorePointerOperand(&access);
    const uint64_t bytes = bytes_accessed(access);
    const auto* const steps = dyn_cast<SCEVAddRecExpr>(address_of(access));
    return is_contained({1U, 2U, 4U, 8U}, bytes) && !is_dense(known[address], static_cast<int64_t>(bytes)) &&
           steps != nullptr && steps->getLoop() == &loop_ && has_ends(access) &&
           steps->getStepRecurrence(evolution_) == evolution_.getConstant(APInt(64, bytes)) &&
           !isa<AllocaInst>(getUnderlyingObject(address)) &&
           dominators_.dominates(access.getParent(), loop_.getLoopLatch());
  }

  bool may_conflict(Instruction& walk, Instruction& other) {
    if (&walk == &other || (isa<LoadInst>(walk) && isa<LoadInst>(other)) || are_surely_apart(walk, other)) return false;
    const auto [load, store] = isa<LoadInst>(walk) ? std::pair(&walk, &other) : std::pair(&other, &walk);
    const bool updates_in_place = isa<LoadInst>(load) && exact_address_of(walk) == exact_address_of(other) &&
                                  bytes_accessed(walk) == bytes_accessed(other) && dominators_.dominates(load, store);
    return !updates_in_place;
  }

  /// The addresses of the first turn and of the last. They are not known before the loop unless it moves evenly.
  std::pair<const SCEV*, const SCEV*> ends_of(Instruction& access) {
    const SCEV* const address = address_of(access);
    const auto* const steps = dyn_cast<SCEVAddRecExpr>(address);
    if (steps == nullptr || steps->getLoop() != &loop_ || !steps->isAffine()) return {address, address};
    return {steps->getStart(), steps->evaluateAtIteration(repeats_, evolution_)};
  }

  bool has_ends(Instruction& access) {
    const auto [first, last] = ends_of(access);
    return all_of(std::array{first, last}, [&](const SCEV* each) {
      return evolution_.isLoopInvariant(each, &loop_) && expander_.isSafeToExpandAt(each, before_);
    });
  }

  Value* moves_evenly(Instruction& access) {
    index_widener indices(evolution_, loop_, repeats_);
    indices.visit(exact_address_of(access));
    IRBuilder<> builder(before_);
    Value* is_even = builder.getTrue();
    for (const SCEV* each : indices.wraps) is_even = builder.CreateAnd(builder.CreateIsNull(expand(each)), is_even);
    return is_even;
  }

  Value* are_apart(Instruction& one, Instruction& other) {
    IRBuilder<> builder(before_);
    const auto range_of = [&](Instruction& access) {
      const auto [from, to] = ends_of(access);
      Value* const first = builder.CreatePtrToInt(expand(from), builder.getInt64Ty());
      Value* const last = builder.CreatePtrToInt(expand(to), builder.getInt64Ty());
      Value* const highest = builder.CreateBinaryIntrinsic(Intrinsic::umax, first, last);
      const uint64_t bytes = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
      return std::pair(builder.CreateBinaryIntrinsic(Intrinsic::umin, first, last),
                       builder.CreateAdd(highest, builder.getInt64(bytes)));
    };
    const auto [start, end] = range_of(one);
    const auto [other_start, other_end] = range_of(other);
    Value* const is_below = builder.CreateICmpULE(end, other_start);
    return builder.CreateOr(is_below, builder.CreateICmpULE(other_end, start));
  }

  void count_turns() {
    IRBuilder<> builder(before_);
    Value* turns = builder.CreateZExtOrTrunc(expand(repeats_), builder.getInt64Ty());
    if (loop_.isRotatedForm()) turns = builder.CreateAdd(turns, builder.getInt64(1));
    Value* const rest = builder.CreateAnd(turns, tile_.turns - 1);
    Value* const is_short = builder.CreateICmpULT(rest, builder.getInt64(tile_.least));
    tiled_turns_ = builder.CreateSelect(is_short, builder.CreateSub(turns, rest), turns);
    builder.SetInsertPoint(loop_.getHeader()->getFirstNonPHIIt());
    turn_ = builder.CreatePHI(builder.getInt64Ty(), 2);
    turn_->addIncoming(builder.getInt64(0), before_->getParent());
    turn_->addIncoming(builder.CreateAdd(turn_, builder.getInt64(1)), loop_.getLoopLatch());
  }

  Loop& loop_;
  const DominatorTree& dominators_;
  ScalarEvolution& evolution_;
  tile_size tile_;
  Instruction* before_;
  SCEVExpander expander_;
  SmallVector<Instruction*> accesses_;
  const SCEV* repeats_;
  PHINode* turn_ = nullptr;
  Value* tiled_turns_ = nullptr;
};

}  // namespace

row_walks find_row_walks(Function& thread, const shapes& known, tile_size tile) {
  row_walks found;
  loop_evolution analyses(thread);
  for (Loop* loop : analyses.loops.getLoopsInPreorder()) {
    const BasicBlock* const exiting = loop->getExitingBlock();
    if (loop->isInnermost() && loop->isLoopSimplifyForm() && exiting != nullptr && !known.partings().contains(exiting))
      counted_loop(*loop, analyses, tile).add_walks(known, found);
  }
  return found;
}

}  // namespace lockstep::compiler
