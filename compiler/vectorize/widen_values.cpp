// The vector forms of arithmetic and of calls.
#include "finish/elementwise.hpp"
#include "lower/mathematics.hpp"
#include "widener.hpp"

namespace lockstep::compiler {
namespace {

/// Those that the code generator would turn into a call for every lane, whether it runs or not.
bool becomes_calls(Intrinsic::ID which, instruction_set processor) {
  using namespace Intrinsic;
  if (which == powi || which == ldexp) return true;
  return processor == instruction_set::baseline &&
         is_contained({fma, floor, ceil, trunc, rint, nearbyint, round, roundeven}, which);
}

/// The code generator multiplies or shifts in its place, and for 64 bits multiplies lane by lane.
bool is_cheap_division(const Instruction& division) {
  return isSafeToSpeculativelyExecute(&division) &&
         (division.getType()->getIntegerBitWidth() <= 32 ||
          PatternMatch::match(division.getOperand(1), PatternMatch::m_Power2()));
}

/// A type whose vectors lie in memory as its arrays do.
Type* stored_as(Type* type) {
  if (!type->isIntegerTy()) return type;
  return IntegerType::get(type->getContext(), std::max(8U, bit_ceil(type->getIntegerBitWidth())));
}

/// LLVM takes a thread's index for a constant, so it must not inline a callee's code, nor merge its calls. It does
/// neither with a bundle that it does not know. Binding the call drops that again.
CallInst* keep_apart(CallInst& call) {
  if (call.getCalledFunction() != nullptr && call.getCalledFunction()->isDeclaration()) return &call;
  CallInst* const made =
      CallInst::Create(&call, OperandBundleDef("lockstep.thread", ArrayRef<Value*>()), call.getIterator());
  made->removeFnAttr(Attribute::Memory);
  call.eraseFromParent();
  return made;
}

}  // namespace

Value* widener::vector_form(Instruction& instruction) {
  if (isa<LoadInst, StoreInst>(instruction)) return access(instruction);
  if (auto* const call = dyn_cast<CallInst>(&instruction)) return vector_call(*call);
  if (instruction.isIntDivRem() && !is_cheap_division(instruction)) {
    return divide(cast<BinaryOperator>(instruction));
  }
  std::vector<Value*> operands;
  for (const Use& use : instruction.operands()) {
    const bool may_be_scalar =
        isa<GetElementPtrInst>(instruction) || (isa<SelectInst>(instruction) && use.getOperandNo() == 0);
    operands.push_back(may_be_scalar && known_[use].is_uniform() ? base_of(use) : lanes_of(use));
  }
  if (const auto* const conversion = dyn_cast<CastInst>(&instruction)) {
    const Instruction::CastOps how =
        isa<ZExtInst>(conversion) && extends_sign(*conversion) ? Instruction::SExt : conversion->getOpcode();
    return builder.CreateCast(how, operands[0], vector_of(instruction.getType()));
  }
  Instruction* const made = copy(instruction, [&, next = operands.begin()](Value*) mutable { return *next++; });
  made->mutateType(vector_of(instruction.getType()));
  made->dropPoisonGeneratingFlags();
  return made;
}

Value* widener::vector_call(CallInst& call) {
  const Intrinsic::ID which = call.getIntrinsicID();
  if (which == Intrinsic::prefetch) return nullptr;
  if (runs_for_each_thread(call)) return lane_by_lane(call);
  if (!elementwise_name(&call).empty()) {
    const SmallVector<Value*> operands(map_range(call.args(), [&](Value* each) { return lanes_of(each); }));
    return emit_elementwise(builder, call, operands, version_.processor);
  }
  if (const auto form = vector_form_of(*call.getCalledFunction(), version_.processor))
    return call_in_parts(call, *form);
  const auto is_awkward = [&](const Use& use) {
    return takes_scalar(which, use.getOperandNo()) && !known_[use].is_uniform();
  };
  if (!isTriviallyVectorizable(which) || becomes_calls(which, version_.processor) || any_of(call.args(), is_awkward)) {
    return lane_by_lane(call);
  }
  std::vector<Value*> operands;
  for (const Use& use : call.args()) {
    operands.push_back(takes_scalar(which, use.getOperandNo()) ? base_of(use) : lanes_of(use));
  }
  return builder.CreateIntrinsic(vector_of(call.getType()), which, operands);
}

Value* widener::call_in_parts(CallInst& call, const vector_function& form) {
  if (const auto narrower = vector_form_of(*call.getCalledFunction(), instruction_set::avx2);
      narrower && form.lanes > version_.lanes)
    return call_in_parts(call, *narrower);
  std::vector<Value*> wholes;
  // What a lane that does not run holds might take a slow path.
  for (Value* operand : call.args())
    wholes.push_back(builder.CreateSelect(mask, builder.CreateFreeze(lanes_of(operand)),
                                          ConstantFP::get(vector_of(call.getType()), 1)));
  std::vector<Value*> results;
  for (unsigned first = 0; first < version_.lanes; first += form.lanes) {
    std::vector<Value*> operands;
    for (Value* whole : wholes)
      operands.push_back(builder.CreateShuffleVector(whole, createSequentialMask(first, form.lanes, 0)));
    const auto compute = [&] {
      CallInst* const part = call_named(builder, form.name, operands[0]->getType(), operands);
      part->getCalledFunction()->copyAttributesFrom(call.getCalledFunction());
      return part;
    };
    Value* const any_runs = any(builder.CreateShuffleVector(mask, createSequentialMask(first, form.lanes, 0)));
    results.push_back(choose(first == 0 ? builder.getTrue() : any_runs, compute, [&] { return operands[0]; }));
  }
  return results.size() == 1 ? results[0] : concatenateVectors(builder, results);
}

// x86 has no vector division of integers, but a double holds the quotient of two 32-bit ones closely enough to cut.
// So does the product with a reciprocal that is slightly too large. Lowering has left no divisor that could fault, in
// the lanes that run.
Value* widener::divide(BinaryOperator& division) {
  const unsigned bits = division.getType()->getIntegerBitWidth();
  if (bits > 64) return lane_by_lane(division);
  const Instruction::BinaryOps what = division.getOpcode();
  const bool is_signed = bits <= 32 && (what == Instruction::SDiv || what == Instruction::SRem);
  Value* const dividend = lanes_of(division.getOperand(0));
  Value* const divisor = lanes_of(division.getOperand(1));
  const auto by_doubles = [&] {
    const auto narrow = [&](Value* whole) {
      return builder.CreateTrunc(whole, whole->getType()->getWithNewBitWidth(std::min(bits, 32U)));
    };
    const auto real = [&](Value* whole) {
      return builder.CreateCast(is_signed ? Instruction::SIToFP : Instruction::UIToFP, narrow(whole),
                                whole->getType()->getWithNewType(builder.getDoubleTy()));
    };
    Value* ratio = real(dividend);
    if (Value* const shared = division.getOperand(1); known_[shared].is_uniform()) {
      Value* const reciprocal =
          builder.CreateFDiv(ConstantFP::get(builder.getDoubleTy(), 1 + 0x1p-40), real(base_of(shared)));
      ratio = builder.CreateFMul(ratio, builder.CreateVectorSplat(version_.lanes, reciprocal));
    } else {
      ratio = builder.CreateFDiv(ratio, real(divisor));
    }
    Value* result = builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI, ratio,
                                       divisor->getType()->getWithNewBitWidth(std::min(bits, 32U)));
    if (what == Instruction::SRem || what == Instruction::URem)
      result = builder.CreateSub(narrow(dividend), builder.CreateMul(result, narrow(divisor)));
    return builder.CreateZExt(result, divisor->getType());
  };
  if (bits <= 32) return by_doubles();
  Value* const high = builder.CreateFreeze(builder.CreateLShr(builder.CreateOr(dividend, divisor), 32));
  return choose(builder.CreateNot(any(builder.CreateAnd(builder.CreateIsNotNull(high), mask))), by_doubles,
                [&] { return lane_by_lane(division); });
}

/// Runs the scalar instruction for each lane of the mask, from the lowest up.
Value* widener::lane_by_lane(Instruction& instruction) {
  DenseMap<Value*, Value*> spilled;
  for (Value* operand : instruction.operands()) {
    if (known_[operand].is_exact() || spilled.contains(operand)) continue;
    Type* const type = vector_of(stored_as(operand->getType()));
    builder.CreateStore(builder.CreateZExtOrBitCast(lanes_of(operand), type), spilled[operand] = variable(type));
  }
  Type* const type = stored_as(instruction.getType());
  AllocaInst* const results = instruction.use_empty() ? nullptr : variable(vector_of(type));

  for_each_lane([&](Value* lane) {
    const bool has_thread = runs_for_each_thread(instruction) && !is_indivisible(instruction);
    if (has_thread && version_.checked) {
      call_named(builder, "lockstep_check_lane", builder.getVoidTy(), builder.CreateTrunc(lane, builder.getInt32Ty()));
    } else if (has_thread) {  // The callee may read the index, if only to name the thread in a report.
      Value* const index = index_address(builder, argument::thread_idx);
      const auto first = [&](unsigned axis) { return gang_.getArg(argument::thread_idx + axis); };
      const std::array<Value*, 3> own =
          thread_index_at(builder, version_, {advance(first(0), lane), first(1), first(2)});
      for (unsigned axis = 0; axis < 3; ++axis)
        builder.CreateStore(own.at(axis), builder.CreateConstGEP1_32(builder.getInt32Ty(), index, axis));
    }
    Instruction* result = copy(instruction, [&](Value* operand) -> Value* {
      if (known_[operand].is_uniform()) return base_of(operand);
      if (known_[operand].is_exact())
        return advance(base_of(operand), builder.CreateMul(lane, builder.getInt64(known_[operand].stride)));
      Type* const stored = stored_as(operand->getType());
      Value* const value = builder.CreateLoad(stored, builder.CreateGEP(stored, spilled[operand], lane));
      return builder.CreateTruncOrBitCast(value, operand->getType());
    });
    if (has_thread) result = keep_apart(*cast<CallInst>(result));
    if (results != nullptr)
      builder.CreateStore(builder.CreateZExtOrBitCast(result, type), builder.CreateGEP(type, results, lane));
  });
  if (results == nullptr) return nullptr;
  return builder.CreateTruncOrBitCast(builder.CreateLoad(vector_of(type), results), vector_of(instruction.getType()));
}

}  // namespace lockstep::compiler
