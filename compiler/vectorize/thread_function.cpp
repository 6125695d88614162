#include "thread_function.hpp"

#include "aggregates.hpp"
#include "control_flow.hpp"
#include "finish/atomics.hpp"
#include "finish/prepare.hpp"
#include "finish/unrolling.hpp"
#include "indivisible.hpp"
#include "instrument/instrument.hpp"
#include "safety.hpp"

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

/// Gives the primitives their bodies from compiler/device, or all but the warp calls. The checker has its own shared
/// memory.
void use_vector_primitives(Function& thread, bool with_warp_calls, bool checked) {
  constexpr std::array<StringLiteral, 12> with_bodies{"post",         "operate",   "result",        "active_mask",
                                                      "is_split",     "lane",      "barrier",       "count_at_barrier",
                                                      "grid_barrier", "next_turn", "shared_offset", "shared_pointer"};
  Module& module = *thread.getParent();
  std::vector<CallInst*> calls;
  for (CallInst* call : all_of_kind<CallInst>(thread)) {
    StringRef name = callee_name(call);
    if (!name.consume_front("lockstep_device_") || (checked && name.starts_with("shared_")) ||
        !(is_contained(with_bodies, name) || (with_warp_calls && exchange_number(call))))
      continue;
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
    if (step_of(call) != step::none && step_of(call) != step::exchange)
      opaque_step(module, step_of(call), call->getFunctionType());
  }
}

/// Also those that the program keeps apart, while the function stays small enough. The others run lane by lane.
void inline_remaining_calls(Function& thread) {
  uint64_t total = thread.getInstructionCount();
  for (std::vector<CallInst*> open = all_of_kind<CallInst>(thread); !open.empty();) {
    CallInst* const call = open.back();
    open.pop_back();
    Function* const callee = call->getCalledFunction();
    if (callee == nullptr || callee->isDeclaration() ||
        total + callee->getInstructionCount() > most_vector_instructions / 2)
      continue;
    const auto is_recursive = [](const GlobalObject* each) {
      return any_of(each->users(), [&](const User* user) {
        return isa<CallInst>(user) && cast<CallInst>(user)->getFunction() == each;
      });
    };
    InlineFunctionInfo made;
    if (is_recursive(callee) || !InlineFunction(*call, made, false, nullptr, false).isSuccess()) continue;
    total += callee->getInstructionCount();
    for (CallBase* inner : made.InlinedCallSites) open.push_back(cast<CallInst>(inner));
  }
}

/// Copies become loads and stores, which vectorise: those of a float4 or the like, and any of a thread's own array.
void expand_copies(Function& thread) {
  constexpr uint64_t most_in_a_row = 16;
  for (MemIntrinsic* call : all_of_kind<MemIntrinsic>(thread)) {
    const auto* const length = dyn_cast<ConstantInt>(call->getLength());
    auto* const copy = dyn_cast<MemTransferInst>(call);
    if (length == nullptr || call->isVolatile()) continue;
    const uint64_t piece = MinAlign(length->getZExtValue(), 4), pieces = length->getZExtValue() / piece;
    const bool is_own = isa<AllocaInst>(getUnderlyingObject(call->getDest())) ||
                        (copy != nullptr && isa<AllocaInst>(getUnderlyingObject(copy->getSource())));
    if (pieces > most_in_a_row && (!is_own || isa<MemMoveInst>(call))) continue;

    IRBuilder<> builder(call);
    std::vector<Value*> numbers;
    if (pieces > most_in_a_row) {
      numbers.push_back(insert_counted_loop(builder, pieces));
    } else {
      for (uint64_t number = 0; number < pieces; ++number) numbers.push_back(builder.getInt64(number));
    }
    Type* const type = builder.getIntNTy(static_cast<unsigned>(8 * piece));
    std::vector<Value*> values;
    for (Value* number : numbers) {
      values.push_back(copy != nullptr ? builder.CreateAlignedLoad(
                                             type, builder.CreateGEP(type, copy->getRawSource(), number), Align(1))
                                       : builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call)->getValue(), type),
                                                           ConstantInt::get(type, 0x01010101U >> (32 - 8 * piece))));
    }
    for (const auto& [number, value] : zip(numbers, values))
      builder.CreateAlignedStore(value, builder.CreateGEP(type, call->getRawDest(), number), Align(1));
    call->eraseFromParent();
  }
}

void drop_hints(Function& thread) {
  for (IntrinsicInst* hint : all_of_kind<IntrinsicInst>(thread)) {
    if (hint->isAssumeLikeIntrinsic() && hint->use_empty()) hint->eraseFromParent();
  }
}

/// clang leaves a scope by a switch on where the thread was going. Each arm would seem a place where threads may part.
void drop_impossible_arms(SwitchInst* choice) {
  SmallSetVector<Value*, 8> sources;
  sources.insert(choice->getCondition());
  for (size_t next = 0; next < sources.size(); ++next) {
    if (!isa<PHINode, SelectInst, ConstantInt, UndefValue>(sources[next])) return;
    if (auto* const made = dyn_cast<Instruction>(sources[next]))
      sources.insert(made->value_op_begin() + (isa<SelectInst>(made) ? 1 : 0), made->value_op_end());
  }
  BasicBlock* const from = choice->getParent();
  BasicBlock* const nowhere = BasicBlock::Create(from->getContext(), "", from->getParent());
  IRBuilder<>(nowhere).CreateUnreachable();
  for (unsigned side = 0; side < choice->getNumSuccessors(); ++side) {
    if (any_of(sources, [&](Value* each) {
          return isa<ConstantInt>(each) && choice->findCaseValue(cast<ConstantInt>(each))->getSuccessorIndex() == side;
        }))
      continue;
    choice->getSuccessor(side)->removePredecessor(from, true);
    choice->setSuccessor(side, nowhere);
  }
}

/// The other lanes go on after one has met `unreachable`, unless a call before it has ended the block.
void return_when_unreachable(Function& thread) {
  for (UnreachableInst* end : all_of_kind<UnreachableInst>(thread)) {
    IRBuilder<>(end).CreateRetVoid();
    end->eraseFromParent();
  }
}

void settle(Function& thread, const pipelines& run) {
  run(thread, tidy_up);
  for_each(all_of_kind<SwitchInst>(thread), drop_impossible_arms);
  run(thread, "simplifycfg,lower-switch");  // They know that no thread takes an arm that is unreachable.
  drop_hints(thread);
  split_aggregates(thread);
  return_when_unreachable(thread);
  run(thread, "scalarizer,loop-mssa(licm),instsimplify,adce,mergereturn,loop-simplify,lcssa");
  if (!control_flow(thread).is_reducible()) run(thread, "fix-irreducible,lower-switch,loop-simplify,lcssa");
}

}  // namespace

Function* make_thread_function(Function& entry, pacing lanes, bool checked, const pipelines& run) {
  Function* const thread = copy_with_indices(entry);
  inline_remaining_calls(*thread);
  if (checked) instrument_for_gangs(*thread);
  use_vector_primitives(*thread, lanes == pacing::in_step, checked);
  take_indices_from_arguments(*thread);
  run(*thread, tidy_up);
  if (any_of(instructions(*thread), IsaPred<AtomicCmpXchgInst>)) {
    run(*thread, "loop-mssa(licm)");
    outline_retry_loops(*thread);
  }
  if (lanes == pacing::by_turns) yield_in_spins(*thread);
  outline_atomics(*thread);
  run(*thread, "instsimplify,adce");
  return thread;
}

void normalise(Function& thread, const pipelines& run) {
  run(thread, "instsimplify,simplifycfg");
  unroll_loops(thread, run);
  run(thread, "sroa");
  expand_copies(thread);
  settle(thread, run);
}

void give_warp_calls_bodies(Function& thread, const pipelines& run) {
  use_vector_primitives(thread, true, false);
  settle(thread, run);
}

}  // namespace lockstep::compiler
