#include "widener.hpp"

#include "finish/effects.hpp"
#include "local_arrays.hpp"

namespace lockstep::compiler {

widener::widener(Function& thread, Function& gang, const shapes& known, const row_walks& walks, const version& chosen)
    : builder(gang.getContext()), gang_(gang), known_(known), walks_(walks), version_(chosen) {
  builder.SetInsertPoint(new_block());
  for (const Argument& each : thread.args()) made_[&each].base = gang.getArg(each.getArgNo());
  if (chosen.extents[0] != 0 && chosen.extents[0] <= chosen.lanes) {
    made_[thread.getArg(argument::thread_idx)].base = builder.getInt32(0);
  }
}

void widener::widen(Instruction& instruction) {
  if (const record* const whole = record_of_.lookup(&instruction)) {
    if (isa<LoadInst>(instruction) && &instruction == whole->members.front().access) load_record(*whole);
    if (isa<StoreInst>(instruction) && &instruction == whole->members.back().access) store_record(*whole);
    return;
  }
  if (is_gang_hook(&instruction)) return call_hook(cast<CallInst>(instruction));
  if (is_barrier(instruction)) address_tables_.clear();  // The other gangs use them meanwhile.
  const shape found = known_[&instruction];
  // Masked accesses cannot be volatile. These fences keep LLVM from moving or merging them, and cost nothing.
  const auto keep_in_place = [&] {
    if (is_shared_volatile(instruction))
      builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  keep_in_place();
  parts made;
  if (step_of(&instruction) == step::lane) {
    made.base = builder.getInt32(0);
  } else if (step_of(&instruction) == step::active) {
    made.base = bits_of(mask);
  } else if (is_warp_call(instruction)) {
    (found.is_uniform() ? made.base : made.lanes) = warp_call(cast<CallInst>(instruction));
  } else if (auto* const array = dyn_cast<AllocaInst>(&instruction)) {
    made.base = reserve_locals(lane_bytes(*array) * version_.lanes);
  } else if (known_.has_uniform_operands(instruction) &&
             (!runs_for_each_thread(instruction) || is_repeatable(instruction))) {
    accesses.uniform += isa<LoadInst, StoreInst>(instruction) && !reads_arguments(instruction) ? 1 : 0;
    made.base = copy(instruction, [&](Value* operand) { return base_of(operand); });
  } else if (found.is_linear() && isa<LoadInst>(instruction)) {  // The lanes all read one place, if the guard holds.
    made.lanes = access(instruction);
    made.holds = holds_for(instruction.getOperand(0));
    made.base = builder.CreateExtractElement(made.lanes, uint64_t{0});
  } else if (found.is_linear()) {
    made = linear_parts(instruction);
    if (found.guarded && needs_lanes(instruction)) made.lanes = vector_form(instruction);
  } else {
    made.lanes = vector_form(instruction);
  }
  keep_in_place();
  made_[&instruction] = made;
}

Value* widener::base_of(Value* value) { return isa<Instruction, Argument>(value) ? made_.lookup(value).base : value; }

Value* widener::holds_for(Value* value) {
  return known_[value].guarded ? made_.lookup(value).holds : builder.getTrue();
}

Value* widener::advance(Value* base, Value* distance) {
  if (base->getType()->isPointerTy()) return builder.CreatePtrAdd(base, distance);
  if (distance->getType()->isVectorTy()) base = builder.CreateVectorSplat(version_.lanes, base);
  return builder.CreateAdd(base, builder.CreateTrunc(distance, base->getType()));
}

// A linear value's vector is made where it is used, which is often a path that seldom runs.
Value* widener::lanes_of(Value* value) {
  const shape found = known_[value];
  if (Value* const made = made_.lookup(value).lanes) return made;
  if (found.guarded) return vector_form(*cast<Instruction>(value));
  return linear_lanes(base_of(value), found.stride);
}

Value* widener::linear_lanes(Value* base, int64_t stride) {
  if (stride == 0) return builder.CreateVectorSplat(version_.lanes, base);
  std::vector<uint64_t> distances;
  for (int64_t lane = 0; lane < version_.lanes; ++lane) distances.push_back(lane * stride);
  return advance(base, ConstantDataVector::get(gang_.getContext(), distances));
}

Value* widener::reserve_locals(uint64_t bytes) {
  const uint64_t offset = std::exchange(local_bytes, local_bytes + alignTo(bytes, 64));
  return builder.CreatePtrAdd(gang_.getArg(argument::locals), builder.getInt64(offset));
}

Instruction* widener::copy(const Instruction& original, function_ref<Value*(Value*)> operand) {
  Instruction* const made = original.clone();
  for (Use& use : made->operands()) use.set(operand(use.get()));
  made->setDebugLoc({});
  made->dropUnknownNonDebugMetadata();
  made->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  return builder.Insert(made);
}

AllocaInst* widener::variable(Type* type) {
  return IRBuilder<>(&gang_.getEntryBlock(), gang_.getEntryBlock().begin()).CreateAlloca(type);
}

Value* widener::choose(Value* condition, function_ref<Value*()> usual, function_ref<Value*()> otherwise) {
  if (const auto* const settled = dyn_cast<ConstantInt>(condition)) return settled->isOne() ? usual() : otherwise();
  const std::array<BasicBlock*, 2> sides{new_block(), new_block()};
  BasicBlock* const after = new_block();
  builder.CreateCondBr(condition, sides[0], sides[1], MDBuilder(gang_.getContext()).createBranchWeights(64, 1));
  PHINode* result = nullptr;
  for (BasicBlock* side : sides) {
    builder.SetInsertPoint(side);
    if (Value* const value = side == sides[0] ? usual() : otherwise();
        value != nullptr && !value->getType()->isVoidTy()) {
      if (result == nullptr) result = PHINode::Create(value->getType(), 2, "", after);
      result->addIncoming(value, builder.GetInsertBlock());
    }
    builder.CreateBr(after);
  }
  builder.SetInsertPoint(after);
  return result;
}

void widener::for_each_lane(function_ref<void(Value*)> turn) {
  Value* const all = builder.CreateZExt(bits_of(mask), builder.getInt64Ty());
  BasicBlock* const before = builder.GetInsertBlock();
  BasicBlock* const header = new_block();
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  PHINode* const left = builder.CreatePHI(all->getType(), 2);
  turn(builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue()));
  Value* const rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  left->addIncoming(all, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  BasicBlock* const after = new_block();
  forbid_unrolling(builder.CreateCondBr(builder.CreateIsNull(rest), after, header), true);
  builder.SetInsertPoint(after);
}

void widener::repeat(unsigned count, function_ref<void(Value*)> turn) {
  Instruction* const end = builder.CreateUnreachable();
  builder.SetInsertPoint(end);
  turn(insert_counted_loop(builder, count));
  builder.SetInsertPoint(end->getParent());
  end->eraseFromParent();
}

void forbid_unrolling(Instruction* latch, bool even_if_counted) {
  LLVMContext& context = latch->getContext();
  const StringRef what = even_if_counted ? "llvm.loop.unroll.disable" : "llvm.loop.unroll.runtime.disable";
  MDNode* const loop = MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, what))});
  loop->replaceOperandWith(0, loop);
  latch->setMetadata(LLVMContext::MD_loop, loop);
}

}  // namespace lockstep::compiler
