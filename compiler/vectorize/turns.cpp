#include "turns.hpp"

#include "kept_values.hpp"
#include "stretch.hpp"
#include "strides.hpp"
#include "turn.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::loop_turn;

/// A place where lanes may stop: before a barrier or a warp call, at a join, or on the way round a loop.
struct resting_place {
  Instruction* before = nullptr;
  bool is_join = false;
  BasicBlock* latch = nullptr;
  BasicBlock* header = nullptr;
  loop_turn turn = loop_turn::works;
};

bool is_a_stop(const Instruction& each) { return is_barrier(each) || step_of(&each) == step::exchange; }

/// In the order of the code. A loop with a stop in it is no loop afterwards, since lanes come into it from the side.
std::vector<resting_place> find_places(const control_flow& flow, const shapes& known, const hazards& found,
                                       const stretch& part) {
  SmallVector<const BasicBlock*> stopping;
  for (const BasicBlock* block : part.blocks) {
    if (any_of(*block, is_a_stop)) stopping.push_back(block);
  }
  for (const auto& [loop, turn] : found.waits) stopping.push_back(loop->getHeader());
  block_set joins;
  for (const auto& [branch, parted] : known.partings()) {
    if (any_of(stopping, [&](const BasicBlock* block) { return parted.controls(block); }))
      joins.insert(parted.joins.begin(), parted.joins.end());
  }

  std::vector<resting_place> places;
  for (const auto& [number, block] : enumerate(flow.order)) {
    if (!part.blocks.contains(block)) continue;
    if (joins.contains(block)) places.push_back({.before = &*block->getFirstNonPHIIt(), .is_join = true});
    for (Instruction& each : *block) {
      if (is_a_stop(each)) places.push_back({.before = &each});
    }
    const BasicBlock* const next = number + 1 < flow.order.size() ? flow.order[number + 1] : nullptr;
    for (const Loop* loop = flow.loops[block]; loop != nullptr && !loop->contains(next); loop = loop->getParentLoop()) {
      if (part.blocks.contains(loop->getHeader()) &&
          any_of(stopping, [&](const BasicBlock* each) { return loop->contains(each); }))
        places.push_back(
            {.latch = loop->getLoopLatch(), .header = loop->getHeader(), .turn = found.waits.lookup(loop)});
    }
  }
  return places;
}

class turn_builder {
 public:
  turn_builder(const stretch& part, ArrayRef<resting_place> places)
      : thread_(*part.before->getParent()), builder_(&thread_.getEntryBlock(), thread_.getEntryBlock().begin()) {
    own_ = builder_.CreateAlloca(ArrayType::get(builder_.getInt32Ty(), sizeof(turn) / 4));
    BasicBlock* const first = part.before->splitBasicBlock(part.before->getTerminator());
    CallInst* const chosen = make_loop(part, first);
    lead_out(*first, part);
    for (BasicBlock& block : thread_) {
      if (part.blocks.contains(&block)) lead_out(block, part);
    }
    // Splitting a block would move its branch.
    for (const auto& [number, place] : enumerate(places)) {
      if (place.latch != nullptr) stop_on_way_round(place, static_cast<unsigned>(number + 1));
    }
    for (const auto& [number, place] : enumerate(places)) {
      if (place.before != nullptr) stop_before(place, static_cast<unsigned>(number + 1));
    }
    chosen->setArgOperand(1, builder_.getInt32(stops_));
  }

 private:
  BasicBlock* new_block() { return BasicBlock::Create(thread_.getContext(), "", &thread_); }
  Value* member(size_t offset) { return builder_.CreatePtrAdd(own_, builder_.getInt64(offset)); }
  Value* get(size_t offset) { return builder_.CreateLoad(builder_.getInt32Ty(), member(offset)); }
  void set(size_t offset, Value* value) { builder_.CreateStore(value, member(offset)); }

  Value* reason(stop why) {
    stops_ |= bit_of(why);
    return builder_.getInt32(static_cast<unsigned>(why));
  }

  /// Returns the call that chooses each turn's place.
  CallInst* make_loop(const stretch& part, BasicBlock* first) {
    const auto [header, test, runs, after] = std::array{new_block(), new_block(), new_block(), new_block()};
    part.before->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(part.before);
    builder_.SetCurrentDebugLocation(first->getTerminator()->getDebugLoc());
    for (size_t offset = 0; offset < sizeof(turn); offset += 4) set(offset, builder_.getInt32(0));
    builder_.CreateBr(header);
    builder_.SetInsertPoint(latch_ = new_block());
    builder_.CreateBr(header);

    builder_.SetInsertPoint(header);
    CallInst* const chosen =
        call_named(builder_, "lockstep_device_next_turn", builder_.getInt32Ty(), {own_, builder_.getInt32(0)});
    builder_.CreateCondBr(builder_.CreateICmpEQ(chosen, builder_.getInt32(no_place)), after, test);
    builder_.SetInsertPoint(test);
    Value* const is_ready = builder_.CreateICmpEQ(get(offsetof(turn, why)), reason(stop::ready));
    builder_.CreateCondBr(builder_.CreateAnd(is_ready, builder_.CreateICmpEQ(get(offsetof(turn, place)), chosen)), runs,
                          latch_);
    builder_.SetInsertPoint(runs);
    resume_ = builder_.CreateSwitch(chosen, first);

    BasicBlock* const exit = new_block();
    IRBuilder<>(exit).CreateRetVoid();
    builder_.SetInsertPoint(after);
    const auto returns = [&](const BasicBlock* block) {
      return succ_empty(block) || any_of(successors(block), [&](const BasicBlock* to) {
               return to != part.end && !part.blocks.contains(to);
             });
    };
    if (part.end != nullptr && (returns(first) || any_of(part.blocks, returns))) {
      builder_.CreateCondBr(builder_.CreateICmpEQ(get(offsetof(turn, why)), reason(stop::at_end)), part.end, exit);
    } else {
      builder_.CreateBr(part.end != nullptr ? part.end : exit);
    }
    return chosen;
  }

  void lead_out(BasicBlock& block, const stretch& part) {
    const auto stop_for_good = [&](stop why) {
      set(offsetof(turn, why), reason(why));
      builder_.CreateBr(latch_);
    };
    Instruction* const branch = block.getTerminator();
    if (isa<ReturnInst>(branch)) {
      branch->eraseFromParent();
      builder_.SetInsertPoint(&block);
      return stop_for_good(stop::returned);
    }
    for (unsigned side = 0; side < branch->getNumSuccessors(); ++side) {
      BasicBlock* const to = branch->getSuccessor(side);
      if (part.blocks.contains(to)) continue;
      to->removePredecessor(&block, true);
      builder_.SetInsertPoint(new_block());
      branch->setSuccessor(side, builder_.GetInsertBlock());
      stop_for_good(to == part.end ? stop::at_end : stop::returned);
    }
  }

  /// Ends the builder's block, and starts that in which the lanes go on.
  void rest(unsigned place, Value* why) {
    set(offsetof(turn, place), builder_.getInt32(place));
    set(offsetof(turn, why), why);
    builder_.CreateBr(latch_);
    builder_.SetInsertPoint(new_block());
    resume_->addCase(builder_.getInt32(place), builder_.GetInsertBlock());
  }

  /// The others wait for lanes that may be working, but not for ever.
  void stop_on_way_round(const resting_place& place, unsigned number) {
    constexpr unsigned patience = 1024;
    builder_.SetInsertPoint(new_block());
    place.latch->getTerminator()->replaceSuccessorWith(place.header, builder_.GetInsertBlock());
    Value* why = reason(place.turn == loop_turn::waits ? stop::polling : stop::ready);
    if (place.turn == loop_turn::may_wait) {
      PHINode* const turns = PHINode::Create(builder_.getInt32Ty(), 2, "", place.header->begin());
      for (BasicBlock* from : predecessors(place.header)) turns->addIncoming(builder_.getInt32(0), from);
      turns->addIncoming(builder_.CreateBinaryIntrinsic(Intrinsic::uadd_sat, turns, builder_.getInt32(1)), place.latch);
      why =
          builder_.CreateSelect(builder_.CreateICmpULT(turns, builder_.getInt32(patience)), why, reason(stop::polling));
    }
    rest(number, why);
    builder_.CreateBr(place.header);
    place.header->replacePhiUsesWith(place.latch, builder_.GetInsertBlock());
  }

  /// Returns why the lanes stop there.
  stop post_arguments(CallInst& call) {
    set(offsetof(turn, mask), call.getArgOperand(0));
    if (call.arg_size() > 1) {
      Value* const value = builder_.CreateZExt(call.getArgOperand(1), builder_.getInt64Ty());
      set(offsetof(turn, low), builder_.CreateTrunc(value, builder_.getInt32Ty()));
      set(offsetof(turn, high), builder_.CreateTrunc(builder_.CreateLShr(value, 32), builder_.getInt32Ty()));
    }
    if (call.arg_size() > 2)
      set(offsetof(turn, third), builder_.CreateZExt(call.getArgOperand(2), builder_.getInt32Ty()));
    return static_cast<stop>(static_cast<unsigned>(stop::sync_warp) + exchange_number(&call).value_or(0));
  }

  /// Lanes need not stop at a join or a warp call if all that they would wait for are with them.
  void stop_before(const resting_place& place, unsigned number) {
    Instruction* const at = place.before;
    BasicBlock* const before = at->getParent();
    BasicBlock* const after = before->splitBasicBlock(at);
    before->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(before);
    if (!place.is_join && is_barrier(*at)) {
      rest(number, reason(stop::at_barrier));
      builder_.CreateBr(after);
      at->eraseFromParent();
      return;
    }
    Value* awaited = get(offsetof(turn, live));
    if (!place.is_join) awaited = builder_.CreateAnd(awaited, at->getOperand(0));
    Value* const here = builder_.CreateCall(
        opaque_step(*thread_.getParent(), step::active, FunctionType::get(builder_.getInt32Ty(), false)));
    BasicBlock* const waits = new_block();
    builder_.CreateCondBr(builder_.CreateIsNull(builder_.CreateAnd(awaited, builder_.CreateNot(here))), after, waits);
    builder_.SetInsertPoint(waits);
    rest(number, reason(place.is_join ? stop::ready : post_arguments(*cast<CallInst>(at))));
    BasicBlock* const onward = place.is_join ? after : after->splitBasicBlock(at->getNextNode());
    if (!place.is_join && !at->use_empty()) {
      PHINode* const result = PHINode::Create(at->getType(), 2, "", onward->begin());
      at->replaceAllUsesWith(result);
      result->addIncoming(at, after);
      result->addIncoming(get(offsetof(turn, low)), builder_.GetInsertBlock());
    }
    builder_.CreateBr(onward);
  }

  Function& thread_;
  IRBuilder<> builder_;
  AllocaInst* own_ = nullptr;
  BasicBlock* latch_ = nullptr;
  SwitchInst* resume_ = nullptr;
  unsigned stops_ = 0;
};

/// The entry block is left with no more than the variables. A warp's operation on matrices needs all lanes at once.
void mark_out_places(Function& thread) {
  thread.getEntryBlock().splitBasicBlock(thread.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  const CallInst* previous = nullptr;
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    if (is_barrier(*call)) call->getParent()->splitBasicBlock(call);
    if (!is_meeting(*call)) continue;
    const bool continues =
        previous != nullptr && previous->getParent() == call->getParent() && step_of(previous) == step::post;
    if (IRBuilder<> builder(call); step_of(call) == step::post && !continues)
      call_named(builder, "lockstep_device_sync_warp", builder.getVoidTy(), builder.getInt32(~0U))->setConvergent();
    previous = call;
  }
}

/// The runtime hears only of the polls in loops that may wait.
void drop_needless_notes(Function& thread, const hazards& found) {
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    const auto is_around = [&](const auto& wait) { return wait.first->contains(call); };
    if (callee_name(call) == "lockstep_spin" && none_of(found.waits, is_around)) call->eraseFromParent();
  }
}

}  // namespace

void take_turns(Function& thread) {
  mark_out_places(thread);
  const control_flow flow(thread);
  const shapes known = shapes_in_gang(flow, warp_lanes);
  const hazards found = find_hazards(flow, known);
  drop_needless_notes(thread, found);
  if (found.all.empty()) return;
  const stretch part = find_stretch(flow, known, found);
  const turn_builder done(part, find_places(flow, known, found, part));
  removeUnreachableBlocks(thread);
  keep_values_across_turns(thread, *part.before->getTerminator());
}

}  // namespace lockstep::compiler
