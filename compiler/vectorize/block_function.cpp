// A region runs from the kernel's start, or from a cut, to the next cuts. Mostly each has its own loop over the gangs.
// After it, the block goes on from the first cut at which a gang waits, and at most one of those is a barrier.
//
// Else the block runs in passes: one loop holds all the code, and each gang goes on from its own cut. That serves gangs
// that wait at different barriers, and regions that have so much in common that copies would take long to compile.
#include "block_function.hpp"

#include "idle_gangs.hpp"

namespace lockstep::compiler {
namespace {

/// What a gang keeps in the scratch memory: at which partial cut it waits, its saved values and its lanes' arrays.
struct frame_layout {
  frame_layout(ArrayRef<AllocaInst*> saved, uint64_t local_bytes) {
    uint64_t end = sizeof(uint32_t);
    for (const AllocaInst* variable : saved) {
      offsets.push_back(alignTo(end, variable->getAlign()));
      end = offsets.back() + variable->getDataLayout().getTypeAllocSize(variable->getAllocatedType());
    }
    locals = alignTo(end, 64);
    bytes = (locals + local_bytes) | 64;  // An odd number of lines spreads the frames over the cache's sets.
  }

  std::vector<uint64_t> offsets;
  uint64_t locals;
  uint64_t bytes;
};

class block_builder {
 public:
  block_builder(const gang_function& gang, const version& chosen, ArrayRef<cut> cuts, const crossings& kept,
                AllocaInst& idle, bool in_passes, Function& code)
      : in_passes_(in_passes),
        gang_(*gang.code),
        version_(chosen),
        cuts_(cuts),
        kept_(kept),
        frame_(kept.saved, gang.local_bytes),
        code_(code),
        builder_(BasicBlock::Create(code.getContext(), "", &code)) {
    for (AllocaInst* variable : all_of_kind<AllocaInst>(gang_)) {
      if (!is_contained(kept.saved, variable)) variables_[variable] = builder_.Insert(variable->clone());
    }
    idle_ = variables_[&idle];
    for (const crossings::shared_value& value : kept.shared) {
      for (const unsigned at : value.cuts) slots_[{at, value.variable}] = builder_.Insert(value.variable->clone());
    }
    first_cut_ = builder_.CreateAlloca(builder_.getInt32Ty());
    for (size_t number = 0; number < cuts.size() && !in_passes; ++number) {
      waiting_.push_back(builder_.CreateAlloca(builder_.getInt1Ty()));
      starts_.push_back(new_block());
    }
    has_partial_cuts_ = any_of(cuts, [](const cut& each) { return each.partial; });
    read_launch(has_partial_cuts_ || !kept.saved.empty() || gang.local_bytes != 0);
    run_blocks();
  }

 private:
  static constexpr unsigned no_cut = ~0U;

  BasicBlock* new_block() { return BasicBlock::Create(code_.getContext(), "", &code_); }

  void fence_compiler() { builder_.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread); }

  void go_on_if(Value* condition, BasicBlock* otherwise) {
    BasicBlock* const next = new_block();
    builder_.CreateCondBr(condition, next, otherwise);
    builder_.SetInsertPoint(next);
  }

  /// At least once. `count` may be the address of one that changes.
  void repeat(Value* count, function_ref<void(Value*)> turn) {
    BasicBlock* const before = builder_.GetInsertBlock();
    BasicBlock* const header = new_block();
    builder_.CreateBr(header);
    builder_.SetInsertPoint(header);
    PHINode* const number = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    number->addIncoming(builder_.getInt32(0), before);
    turn(number);
    BasicBlock* const after = new_block();
    Value* const next = builder_.CreateAdd(number, builder_.getInt32(1), "", true, true);
    number->addIncoming(next, builder_.GetInsertBlock());
    if (count->getType()->isPointerTy()) count = builder_.CreateLoad(next->getType(), count, true);
    forbid_unrolling(builder_.CreateCondBr(builder_.CreateICmpULT(next, count), header, after), false);
    builder_.SetInsertPoint(after);
  }

  void read_launch(bool needs_frames) {
    given_[argument::body] = code_.getArg(0);
    for (const unsigned index : {argument::block_idx, argument::block_dim, argument::grid_dim}) {
      Value* const address = index_address(builder_, index);
      for (unsigned axis = 0; axis < 3; ++axis) {
        given_.at(index + axis) = builder_.CreateLoad(
            builder_.getInt32Ty(), builder_.CreateConstGEP1_32(builder_.getInt32Ty(), address, axis));
      }
    }
    BasicBlock* const decline = new_block();
    IRBuilder<>(decline).CreateRet(builder_.getFalse());
    const MutableArrayRef<Value*> extents(&given_[argument::block_dim], 3);
    go_on_if(serves(builder_, version_, extents), decline);
    for (const auto& [extent, demanded] : zip(extents, version_.extents)) {
      if (demanded != 0) extent = builder_.getInt32(demanded);
    }
    gangs_in_row_ = builder_.CreateLShr(builder_.CreateAdd(extents[0], builder_.getInt32(version_.lanes - 1)),
                                        Log2_32(version_.lanes));

    PointerType* const pointer = builder_.getPtrTy();
    frames_ = PoisonValue::get(pointer);
    if (!needs_frames) return;
    // Without cuts, each gang has ended before the next starts, and one frame serves them all.
    Value* const gangs = builder_.CreateMul(gangs_in_row_, builder_.CreateMul(extents[1], extents[2]));
    CallInst* const scratch =
        call_named(builder_, "lockstep_scratch", pointer, frame_offset(cuts_.empty() ? builder_.getInt32(1) : gangs));
    scratch->addRetAttr(Attribute::NoAlias);
    frames_ = scratch;
    scratch->addRetAttr(Attribute::getWithAlignment(code_.getContext(), Align(64)));
  }

  Value* frame_offset(Value* gang) {
    return builder_.CreateMul(builder_.CreateZExt(gang, builder_.getInt64Ty()), builder_.getInt64(frame_.bytes));
  }

  void run_blocks() {
    Value* const first = given_[argument::block_idx];
    repeat(code_.getArg(1), [&](Value* number) {
      given_[argument::block_idx] = builder_.CreateAdd(first, number);
      // The report of a crash reads it from memory.
      builder_.CreateStore(given_[argument::block_idx], index_address(builder_, argument::block_idx), true);
      fence_compiler();
      finished_ = new_block();
      in_passes_ ? run_passes() : run_region(no_cut);
      for (unsigned from = 0; from < starts_.size(); ++from) {
        builder_.SetInsertPoint(starts_[from]);
        run_region(from);
      }
      builder_.SetInsertPoint(finished_);
    });
    builder_.CreateRet(builder_.getTrue());
  }

  Value* read(Value* variable) { return builder_.CreateLoad(cast<AllocaInst>(variable)->getAllocatedType(), variable); }

  void run_region(unsigned from) {
    const bool others_may_wait = from != no_cut && cuts_[from].is_pause;
    for (unsigned at = 0; at < cuts_.size(); ++at) {
      if (at == from || !others_may_wait) builder_.CreateStore(builder_.getFalse(), waiting_[at]);
    }
    // After a barrier a thread reads memory afresh, and so sees in time what another block has written.
    if (from != no_cut && cuts_[from].repeats) fence_compiler();
    std::vector<std::pair<Value*, Value*>> restored;
    for (const crossings::shared_value& value : kept_.shared) {
      if (is_contained(value.cuts, from))
        restored.emplace_back(read(slots_[{from, value.variable}]), variables_[value.variable]);
    }

    BasicBlock* const after = new_block();
    for_each_gang([&](Value* frame) {
      for (const auto& [value, variable] : restored) builder_.CreateStore(value, variable);
      run_gang(from, frame);
      go_on_if(builder_.CreateNot(read(idle_)), after);
    });
    builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
    for (unsigned at = 0; at < cuts_.size(); ++at) {
      if (others_may_wait || reached_.contains(at)) go_on_if(builder_.CreateNot(read(waiting_[at])), starts_[at]);
    }
    builder_.CreateBr(finished_);
  }

  /// While any gang waits at a pause, those at barriers stay there. Pauses have the lowest numbers.
  void run_passes() {
    const auto start = static_cast<unsigned>(cuts_.size());
    const auto pauses = static_cast<unsigned>(count_if(cuts_, [](const cut& each) { return each.is_pause; }));
    for_each_gang([&](Value* frame) { builder_.CreateStore(builder_.getInt32(start), frame); });
    builder_.CreateStore(builder_.getInt32(start), first_cut_);
    BasicBlock* const pass = new_block();
    builder_.CreateBr(pass);
    builder_.SetInsertPoint(pass);
    Value* const any_pauses = builder_.CreateICmpULT(read(first_cut_), builder_.getInt32(pauses));
    Value* const end = builder_.CreateSelect(any_pauses, builder_.getInt32(pauses), builder_.getInt32(start + 1));
    builder_.CreateStore(builder_.getInt32(no_cut), first_cut_);
    fence_compiler();
    for_each_gang([&](Value* frame) {
      BasicBlock* const next_gang = new_block();
      Value* const from = builder_.CreateLoad(builder_.getInt32Ty(), frame);
      go_on_if(builder_.CreateICmpULT(from, end), next_gang);
      builder_.CreateStore(builder_.getInt32(no_cut), frame);
      const IRBuilderBase::InsertPoint choice = builder_.saveIP();
      SmallVector<BasicBlock*> starts(map_range(cuts_, [](const cut& each) { return each.after; }));
      starts.push_back(&gang_.getEntryBlock());
      const SmallVector<BasicBlock*> copies = copy_regions(starts, frame, next_gang);
      builder_.restoreIP(choice);
      SwitchInst* const resume = builder_.CreateSwitch(from, copies.back());
      for (unsigned at = 0; at < start; ++at) resume->addCase(builder_.getInt32(at), copies[at]);
      builder_.SetInsertPoint(next_gang);
      Value* const now = builder_.CreateLoad(builder_.getInt32Ty(), frame);
      builder_.CreateStore(builder_.CreateBinaryIntrinsic(Intrinsic::umin, read(first_cut_), now), first_cut_);
    });
    builder_.CreateCondBr(builder_.CreateICmpEQ(read(first_cut_), builder_.getInt32(no_cut)), finished_, pass);
  }

  /// A block with several rows is seldom more than a gang wide, so the longer loop is the one over the rows.
  void for_each_gang(function_ref<void(Value* frame)> run) {
    Value* const height = given_[argument::block_dim + 1];
    Value* const depth = given_[argument::block_dim + 2];
    repeat(gangs_in_row_, [&](Value* column) {
      repeat(depth, [&](Value* z) {
        repeat(height, [&](Value* y) {
          place_gang(column, y, z);
          Value* const pillar = builder_.CreateAdd(builder_.CreateMul(column, depth), z);
          Value* const number = builder_.CreateAdd(builder_.CreateMul(pillar, height), y);
          run(cuts_.empty() ? frames_ : builder_.CreatePtrAdd(frames_, frame_offset(number)));
        });
      });
    });
  }

  void place_gang(Value* column, Value* y, Value* z) {
    Value* const x = builder_.CreateShl(column, Log2_32(version_.lanes), "", true, true);
    given_[argument::thread_idx] = x;
    given_[argument::thread_idx + 1] = y;
    given_[argument::thread_idx + 2] = z;
    Value* const left = builder_.CreateSub(given_[argument::block_dim], x);
    given_[argument::mask] =
        builder_.CreateICmpULT(builder_.CreateStepVector(FixedVectorType::get(x->getType(), version_.lanes)),
                               builder_.CreateVectorSplat(version_.lanes, left));
  }

  void run_gang(unsigned from, Value* frame) {
    BasicBlock* const next_gang = new_block();
    const bool only_some = from != no_cut && cuts_[from].partial;
    builder_.CreateStore(builder_.getInt1(!only_some), idle_);
    if (only_some) {
      go_on_if(builder_.CreateICmpEQ(builder_.CreateLoad(builder_.getInt32Ty(), frame), builder_.getInt32(from)),
               next_gang);
    }
    if (only_some || (from == no_cut && has_partial_cuts_)) {
      builder_.CreateStore(builder_.getInt32(no_cut), frame);
      builder_.CreateStore(builder_.getFalse(), idle_);
    }
    BasicBlock* const before = builder_.GetInsertBlock();
    BasicBlock* const start =
        copy_regions(from == no_cut ? &gang_.getEntryBlock() : cuts_[from].after, frame, next_gang)[0];
    IRBuilder<>(before).CreateBr(start);
    builder_.SetInsertPoint(next_gang);
  }

  /// Returns the copies of `starts`.
  SmallVector<BasicBlock*> copy_regions(ArrayRef<BasicBlock*> starts, Value* frame, BasicBlock* next_gang) {
    const auto in_frame = [&](uint64_t offset) { return builder_.CreatePtrAdd(frame, builder_.getInt64(offset)); };
    given_[argument::locals] = in_frame(frame_.locals);
    ValueToValueMapTy map;
    for (Argument& each : gang_.args()) map[&each] = given_.at(each.getArgNo());
    for (const auto& [variable, offset] : zip(kept_.saved, frame_.offsets)) map[variable] = in_frame(offset);
    for (const auto& [variable, own] : variables_) map[variable] = own;

    const SetVector<BasicBlock*> region = blocks_up_to_cuts(starts, cuts_);
    for (BasicBlock* block : region) {
      BasicBlock* const copy = new_block();
      map[block] = copy;
      for (Instruction& each : *block) {
        if (!isa<AllocaInst>(each)) map[&each] = IRBuilder<>(copy).Insert(each.clone());
      }
    }
    reached_.clear();
    for (BasicBlock* block : region) {
      auto* const copy = cast<BasicBlock>(map[block]);
      for (PHINode& phi : copy->phis()) {
        phi.removeIncomingValueIf([&](unsigned edge) { return !region.contains(phi.getIncomingBlock(edge)); }, false);
      }
      const unsigned at = cut_after(block, cuts_);
      const bool ends = at != cuts_.size() || isa<ReturnInst>(block->getTerminator());
      if (ends) copy->getTerminator()->eraseFromParent();
      for (Instruction& each : *copy) RemapInstruction(&each, map, RF_NoModuleLevelChanges);
      builder_.SetInsertPoint(copy);
      if (at != cuts_.size()) wait_at(at, frame);
      if (ends) builder_.CreateBr(next_gang);
    }
    return to_vector(map_range(starts, [&](BasicBlock* each) { return cast<BasicBlock>(map[each]); }));
  }

  void wait_at(unsigned at, Value* frame) {
    reached_.insert(at);
    if (!in_passes_) builder_.CreateStore(builder_.getTrue(), waiting_[at]);
    for (const crossings::shared_value& value : kept_.shared) {
      if (is_contained(value.cuts, at))
        builder_.CreateStore(read(variables_[value.variable]), slots_[{at, value.variable}]);
    }
    if (!cuts_[at].partial) return;
    builder_.CreateStore(builder_.getInt32(at), frame);
    builder_.CreateStore(builder_.getFalse(), idle_);
  }

  bool in_passes_;
  Function& gang_;
  const version& version_;
  ArrayRef<cut> cuts_;
  const crossings& kept_;
  const frame_layout frame_;
  Function& code_;
  IRBuilder<> builder_;

  std::array<Value*, argument::locals + 1> given_{};     ///< For the gang function's arguments.
  MapVector<Value*, Value*> variables_;                  ///< For its variables, except the saved ones.
  std::map<std::pair<unsigned, Value*>, Value*> slots_;  ///< A shared value at a cut.
  std::vector<Value*> waiting_;                          ///< Whether any gang waits at a cut.
  std::vector<BasicBlock*> starts_;                      ///< Of the regions after the cuts.
  SmallDenseSet<unsigned> reached_;                      ///< The cuts at which the latest region ends.
  BasicBlock* finished_ = nullptr;
  Value* idle_ = nullptr;
  Value* first_cut_ = nullptr;  ///< At which a gang waits, in this pass.
  Value* frames_ = nullptr;
  Value* gangs_in_row_ = nullptr;
  bool has_partial_cuts_ = false;
};

bool is_dear_to_copy(Function& gang, ArrayRef<cut> cuts) {
  constexpr size_t most_cuts = 40, few_instructions = 2000;
  size_t copied = 0;
  for (const cut& each : cuts) {
    for (const BasicBlock* block : blocks_up_to_cuts(each.after, cuts)) copied += block->size();
  }
  return cuts.size() > most_cuts || copied > gang.getInstructionCount() * 3 / 2 + few_instructions;
}

Function* declare_block_function(Function& gang) {
  LLVMContext& context = gang.getContext();
  Function* const code =
      Function::Create(FunctionType::get(Type::getInt1Ty(context),
                                         {PointerType::getUnqual(context), PointerType::getUnqual(context)}, false),
                       GlobalValue::InternalLinkage, "lockstep.blocks", gang.getParent());
  code->setAttributes(AttributeList::get(context, gang.getAttributes().getFnAttrs(), {},
                                         {gang.getAttributes().getParamAttrs(argument::body)}));
  code->addFnAttr(Attribute::NoInline);
  return code;
}

}  // namespace

block_function make_block_function(const gang_function& gang, const version& chosen, bool parts_at_barriers) {
  std::vector<cut> cuts = make_cuts(*gang.code);
  const bool in_passes = !cuts.empty() && (parts_at_barriers || is_dear_to_copy(*gang.code, cuts));
  const control_flow flow(*gang.code);
  const shapes known(flow, shape_among_gangs);
  for (cut& each : cuts) {
    each.partial =
        in_passes || any_of(known.partings(), [&](const auto& branch) { return branch.second.controls(each.after); });
    each.repeats = flow.loops[each.after] != nullptr;
  }
  IRBuilder<> builder(&gang.code->getEntryBlock().front());
  AllocaInst* const idle = builder.CreateAlloca(builder.getInt1Ty());
  const unsigned bounds = in_passes ? 0 : note_branches(*gang.code, known, *idle);
  const crossings kept = resolve_crossings(*gang.code, cuts, known, !in_passes);
  note_effects(*gang.code, kept, *idle);

  Function* const code = declare_block_function(*gang.code);
  const block_builder done(gang, chosen, cuts, kept, *idle, in_passes, *code);
  for (CallInst* call : all_of_kind<CallInst>(*code)) {
    InlineFunctionInfo unused;
    if (is_indivisible(*call)) InlineFunction(*call, unused);
  }
  return {code, cuts.size() + 1, kept.saved.size(), bounds};
}

}  // namespace lockstep::compiler
