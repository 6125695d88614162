#include "thread_function.hpp"

#include "shared_memory.hpp"

namespace lockstep::split {
namespace {

constexpr StringLiteral tidy_up = "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";

void limit(Argument& index, unsigned least, unsigned end) {
  index.addAttr(range_attribute(index.getContext(), least, end));
}

Function* declare_thread_function(Function& entry, uint64_t body_bytes) {
  LLVMContext& context = entry.getContext();
  std::vector<Type*> types(argument::mask, Type::getInt32Ty(context));
  types[argument::body] = PointerType::getUnqual(context);
  Function* const thread = Function::Create(FunctionType::get(Type::getVoidTy(context), types, false),
                                            GlobalValue::InternalLinkage, "lockstep.thread", entry.getParent());
  thread->addFnAttrs(AttrBuilder(context, entry.getAttributes().getFnAttrs()));
  thread->addFnAttr(scaffold_attribute);
  for (Argument& each : thread->args()) each.addAttr(Attribute::NoUndef);
  thread->addParamAttr(argument::body, Attribute::NoAlias);
  thread->addParamAttr(argument::body, Attribute::ReadOnly);
  thread->addDereferenceableParamAttr(argument::body, body_bytes);
  constexpr unsigned fast_blocks = 1U << 20;  // As in <lockstep/cpu/grid.hpp>.
  for (unsigned axis = 0; axis < 3; ++axis) {
    limit(*thread->getArg(argument::thread_idx + axis), 0, most_threads);
    limit(*thread->getArg(argument::block_idx + axis), 0, fast_blocks);
    limit(*thread->getArg(argument::block_dim + axis), 1, most_threads + 1);
    limit(*thread->getArg(argument::grid_dim + axis), 1, 1U << 31);
  }
  return thread;
}

/// Gives the thread its own copy of each index, which then dissolves into the arguments.
void privatise_indices(Function& thread) {
  IRBuilder<> builder(&*thread.getEntryBlock().begin());
  std::map<unsigned, Value*> copies;
  for (IntrinsicInst* address : all_of_kind<IntrinsicInst>(thread)) {
    if (address->getIntrinsicID() != Intrinsic::threadlocal_address) continue;
    const std::optional<unsigned> index = index_of(address->getArgOperand(0));
    if (!index) continue;
    Value*& copy = copies[*index];
    if (copy == nullptr) {
      copy = builder.CreateAlloca(ArrayType::get(builder.getInt32Ty(), 3));
      for (unsigned axis = 0; axis < 3; ++axis) {
        builder.CreateStore(thread.getArg(*index + axis), builder.CreateConstGEP1_32(builder.getInt32Ty(), copy, axis));
      }
    }
    address->replaceAllUsesWith(copy);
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

/// A kernel cannot see errno, without which a square root is one instruction.
void use_square_root_instruction(Function& thread) {
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    const Function* const callee = call->getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration() || call->isNoBuiltin()) continue;
    if (callee->getName() != "sqrtf" && callee->getName() != "sqrt") continue;
    call->replaceAllUsesWith(IRBuilder<>(call).CreateUnaryIntrinsic(Intrinsic::sqrt, call->getArgOperand(0)));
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

Function* make_thread_function(Function& entry, uint64_t body_bytes, flattener& flatten, const pass_runner& run) {
  Function* const thread = declare_thread_function(entry, body_bytes);
  IRBuilder<> builder(BasicBlock::Create(entry.getContext(), "", thread));
  if (DISubprogram* const source = entry.getSubprogram()) {
    thread->setSubprogram(MDNode::replaceWithDistinct(source->clone()));
    builder.SetCurrentDebugLocation(DILocation::get(entry.getContext(), source->getLine(), 0, thread->getSubprogram()));
  }
  builder.CreateCall(&entry, {thread->getArg(argument::body)});
  builder.CreateRetVoid();

  // Simplifying may show where a pointer to a function leads.
  constexpr unsigned most_rounds = 3;
  for (unsigned round = 0; round < most_rounds && flatten.inline_calls(*thread); ++round) {
    privatise_indices(*thread);
    run(*thread, tidy_up);
  }
  use_square_root_instruction(*thread);
  return thread;
}

void normalise(Function& thread, flattener& flatten, const pass_runner& run) {
  run(thread, "lower-constant-intrinsics,instsimplify,simplifycfg");
  run(thread, "loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound>,sroa");
  expand_copies(thread);
  run(thread, tidy_up);
  drop_hints(thread);
  return_when_unreachable(thread);
  run(thread, "scalarizer,loop-mssa(licm),instsimplify,adce,lower-switch,mergereturn,loop-simplify,lcssa");
  mark_short_indices(thread);
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    if (!is_indivisible(*call)) continue;
    call->setCalledFunction(
        flatten.settle_indivisible(*call->getCalledFunction(), is_in_shared_memory(call->getArgOperand(0))));
  }
}

}  // namespace lockstep::split
