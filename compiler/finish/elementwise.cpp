#include "finish/elementwise.hpp"

#include <llvm/IR/IntrinsicsX86.h>

#include "finish/prepare.hpp"

namespace lockstep::compiler {
namespace {

/// By pmaddwd, on the even and on the odd bytes.
Value* dot_bytes(IRBuilderBase& builder, Value* a, Value* b, bool is_signed, instruction_set processor) {
  const auto* const vector = dyn_cast<FixedVectorType>(a->getType());
  if (vector == nullptr) {
    const auto splat = [&](Value* word) { return builder.CreateVectorSplat(4, word); };
    return builder.CreateExtractElement(dot_bytes(builder, splat(a), splat(b), is_signed, processor), uint64_t{0});
  }
  const unsigned lanes = vector->getNumElements(),
                 width = std::min(lanes, processor == instruction_set::avx512 ? 16U : 8U);
  const Intrinsic::ID multiply_add = width == 16  ? Intrinsic::x86_avx512_pmaddw_d_512
                                     : width == 8 ? Intrinsic::x86_avx2_pmadd_wd
                                                  : Intrinsic::x86_sse2_pmadd_wd;
  SmallVector<Value*> parts;
  for (unsigned first = 0; first < lanes; first += width) {
    const auto bytes = [&](Value* whole, bool odd) {
      Value* halves = builder.CreateBitCast(builder.CreateShuffleVector(whole, createSequentialMask(first, width, 0)),
                                            FixedVectorType::get(builder.getInt16Ty(), 2 * width));
      if (!odd) halves = builder.CreateShl(halves, 8);
      return is_signed ? builder.CreateAShr(halves, 8) : builder.CreateLShr(halves, 8);
    };
    Value* const even = builder.CreateIntrinsic(multiply_add, {}, {bytes(a, false), bytes(b, false)});
    parts.push_back(
        builder.CreateAdd(even, builder.CreateIntrinsic(multiply_add, {}, {bytes(a, true), bytes(b, true)})));
  }
  return parts.size() == 1 ? parts[0] : concatenateVectors(builder, parts);
}

}  // namespace

StringRef elementwise_name(const Value* call) {
  StringRef name = callee_name(call);
  return name.consume_front("lockstep_elementwise_") ? name : "";
}

void use_plain_forms(Module& module, instruction_set processor) {
  std::vector<CallInst*> calls;
  for (Function& function : module) {
    copy_if(all_of_kind<CallInst>(function), std::back_inserter(calls), [&](const CallInst* call) {
      const StringRef name = elementwise_name(call);
      const bool has_instructions =
          processor != instruction_set::baseline && (name.ends_with("_half") || name.ends_with("_dot"));
      return !name.empty() && !has_instructions;
    });
  }
  if (calls.empty()) return;
  for (CallInst* call : calls) {
    call->setCalledFunction(
        module.getOrInsertFunction(("lockstep_plain_" + elementwise_name(call)).str(), call->getFunctionType()));
  }
  link_bodies(module);
  for (CallInst* call : calls) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused);
  }
}

Value* emit_elementwise(IRBuilderBase& builder, const CallInst& call, ArrayRef<Value*> operands,
                        instruction_set processor) {
  Value* const x = operands[0];
  if (elementwise_name(&call).ends_with("_dot"))
    return dot_bytes(builder, x, operands[1], elementwise_name(&call) == "signed_dot", processor);
  const auto like = [&](Type* scalar) { return x->getType()->getWithNewType(scalar); };
  Type *const words = like(builder.getInt32Ty()), *const shorts = like(builder.getInt16Ty()),
              *const halves = like(builder.getHalfTy());
  if (elementwise_name(&call) == "narrow_half") {
    Value* const bits = builder.CreateZExt(builder.CreateBitCast(builder.CreateFPTrunc(x, halves), shorts), words);
    return builder.CreateSelect(builder.CreateFCmpUNO(x, x), ConstantInt::get(words, 0x7fff), bits);
  }
  Value* const real =
      builder.CreateFPExt(builder.CreateBitCast(builder.CreateTrunc(x, shorts), halves), like(builder.getFloatTy()));
  // A test of the bits: LLVM would move one of the float to the half, which it compares lane by lane.
  Value* const is_nan = builder.CreateICmpUGT(builder.CreateAnd(x, 0x7fff), ConstantInt::get(words, 0x7c00));
  return builder.CreateBitCast(
      builder.CreateSelect(is_nan, ConstantInt::get(words, 0x7fffffff), builder.CreateBitCast(real, words)),
      real->getType());
}

void expand_elementwise(Function& function, instruction_set processor) {
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    if (elementwise_name(call).empty()) continue;
    IRBuilder<> builder(call);
    replace(*call, emit_elementwise(builder, *call, SmallVector<Value*>(call->args()), processor));
  }
}

}  // namespace lockstep::compiler
