#include "thread_function.hpp"

#include "finish/prepare.hpp"
#include "short_indices.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral tidy_up = "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";

void limit(Argument& index, unsigned least, unsigned end) {
  index.addAttr(range_attribute(index.getContext(), least, end));
}

Function* copy_with_indices(Function& entry) {
  LLVMContext& context = entry.getContext();
  std::vector<Type*> types(argument::mask, Type::getInt32Ty(context));
  types[argument::body] = PointerType::getUnqual(context);
  Function* const thread = Function::Create(FunctionType::get(Type::getVoidTy(context), types, false),
                                            GlobalValue::InternalLinkage, "lockstep.thread", entry.getParent());
  ValueToValueMapTy map;
  map[entry.getArg(0)] = thread->getArg(argument::body);
  SmallVector<ReturnInst*> unused;
  CloneFunctionInto(thread, &entry, map, CloneFunctionChangeType::GlobalChanges, unused);
  thread->setDSOLocal(true);
  for (Argument& each : thread->args()) each.addAttr(Attribute::NoUndef);
  constexpr unsigned fast_blocks = 1U << 20;  // As in <lockstep/cpu/grid.hpp>.
  for (unsigned axis = 0; axis < 3; ++axis) {
    limit(*thread->getArg(argument::thread_idx + axis), 0, most_threads);
    limit(*thread->getArg(argument::block_idx + axis), 0, fast_blocks);
    limit(*thread->getArg(argument::block_dim + axis), 1, most_threads + 1);
    limit(*thread->getArg(argument::grid_dim + axis), 1, 1U << 31);
  }
  return thread;
}

void take_indices_from_arguments(Function& thread) {
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    if (callee_name(call) != "lockstep_device_index") continue;
    replace(*call, thread.getArg(argument::thread_idx +
                                 static_cast<unsigned>(cast<ConstantInt>(call->getArgOperand(0))->getZExtValue())));
  }
}

/// Inlines the bodies of compiler/device/vector.cpp.
void use_vector_primitives(Function& thread) {
  constexpr std::array<StringLiteral, 15> with_bodies{
      "post",   "operate",   "result",  "active_mask", "is_split", "lane",          "barrier",       "count_at_barrier",
      "ballot", "sync_warp", "shuffle", "match",       "reduce",   "shared_offset", "shared_pointer"};
  Module& module = *thread.getParent();
  std::vector<CallInst*> calls;
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    StringRef name = callee_name(call);
    if (!name.consume_front("lockstep_device_") || !is_contained(with_bodies, name)) continue;
    calls.emplace_back(call)->setCalledFunction(
        module.getOrInsertFunction(("lockstep_vector_" + name).str(), call->getFunctionType()));
  }
  if (calls.empty()) return;
  link_bodies(module);
  for (CallInst* call : calls) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused);
  }
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    if (step_of(call) != step::none) opaque_step(module, step_of(call), call->getFunctionType());
  }
}

/// Moves each atomic into a function of its own, which gives what it finds.
void outline_atomics(Function& thread) {
  for (Instruction* atomic : all_of_kind(thread)) {
    const Value* const address = atomic_address(*atomic);
    if (address == nullptr) continue;
    const bool compares = isa<AtomicCmpXchgInst>(atomic);
    const SmallVector<Value*> operands(atomic->operands());
    const SmallVector<Type*> types(map_range(operands, [](const Value* each) { return each->getType(); }));
    Function* const alone = Function::Create(FunctionType::get(compares ? types[1] : atomic->getType(), types, false),
                                             GlobalValue::InternalLinkage, "lockstep.atomic", thread.getParent());
    alone->addFnAttr(indivisible_attribute);
    alone->setDoesNotThrow();
    IRBuilder<> inside(BasicBlock::Create(thread.getContext(), "", alone));
    Instruction* const copy = inside.Insert(atomic->clone());
    copy->setDebugLoc({});
    for (Use& use : copy->operands()) use.set(alone->getArg(use.getOperandNo()));
    if (compares) cast<AtomicCmpXchgInst>(copy)->setWeak(false);
    inside.CreateRet(compares ? inside.CreateExtractValue(copy, 0) : isa<StoreInst>(copy) ? nullptr : copy);
    expand_atomic(*copy, is_in_shared_memory(address));

    IRBuilder<> builder(atomic);
    Value* result = builder.CreateCall(alone, operands);
    if (compares && !atomic->use_empty()) {
      Value* const stored = builder.CreateICmpEQ(result, operands[1]);
      result = builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(atomic->getType()), result, 0),
                                         stored, 1);
    }
    replace(*atomic, result);
  }
}

/// Small copies, as of a float4, become loads and stores, which vectorise.
void expand_copies(Function& thread) {
  for (MemIntrinsic* call : all_of_kind<MemIntrinsic>(thread)) {
    const auto* const length = dyn_cast<ConstantInt>(call->getLength());
    auto* const copy = dyn_cast<MemTransferInst>(call);
    if (length == nullptr || call->isVolatile()) continue;
    const uint64_t bytes = length->getZExtValue();
    const uint64_t piece = MinAlign(bytes, 4);
    const uint64_t most_pieces = copy == nullptr && isa<AllocaInst>(getUnderlyingObject(call->getDest())) ? 64 : 16;
    if (bytes > piece * most_pieces) continue;

    IRBuilder<> builder(call);
    Type* const type = builder.getIntNTy(static_cast<unsigned>(8 * piece));
    const auto at = [&](Value* base, uint64_t offset) { return builder.CreatePtrAdd(base, builder.getInt64(offset)); };
    std::vector<Value*> pieces;
    for (uint64_t offset = 0; offset < bytes; offset += piece) {
      pieces.push_back(copy != nullptr ? builder.CreateAlignedLoad(type, at(copy->getRawSource(), offset), Align(1))
                                       : builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call)->getValue(), type),
                                                           ConstantInt::get(type, 0x01010101U >> (32 - 8 * piece))));
    }
    for (const auto& [number, value] : enumerate(pieces)) {
      builder.CreateAlignedStore(value, at(call->getRawDest(), number * piece), Align(1));
    }
    call->eraseFromParent();
  }
}

void drop_hints(Function& thread) {
  for (IntrinsicInst* hint : all_of_kind<IntrinsicInst>(thread)) {
    if (hint->isAssumeLikeIntrinsic() && hint->use_empty()) hint->eraseFromParent();
  }
}

/// The other lanes go on after one has met `unreachable`, unless a call before it has ended the block.
void return_when_unreachable(Function& thread) {
  for (UnreachableInst* end : all_of_kind<UnreachableInst>(thread)) {
    IRBuilder<>(end).CreateRetVoid();
    end->eraseFromParent();
  }
}

}  // namespace

Function* make_thread_function(Function& entry, const pipelines& run) {
  Function* const thread = copy_with_indices(entry);
  use_vector_primitives(*thread);
  take_indices_from_arguments(*thread);
  run(*thread, tidy_up);
  outline_atomics(*thread);
  run(*thread, "instsimplify,adce");
  return thread;
}

void normalise(Function& thread, const pipelines& run) {
  run(thread, "instsimplify,simplifycfg");
  run(thread, "loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound>,sroa");
  expand_copies(thread);
  run(thread, tidy_up);
  drop_hints(thread);
  return_when_unreachable(thread);
  run(thread, "scalarizer,loop-mssa(licm),instsimplify,adce,lower-switch,mergereturn,loop-simplify,lcssa");
  mark_short_indices(thread);
}

}  // namespace lockstep::compiler
