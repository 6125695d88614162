#include "lower/arithmetic.hpp"

#include <cmath>

namespace lockstep::compiler {
namespace {

/// The same operation for twice the result, if it is one that can round up from a subnormal.
Value* doubled(IRBuilderBase& builder, const Instruction& operation) {
  const auto* const call = dyn_cast<IntrinsicInst>(&operation);
  const bool fused = call != nullptr && call->getIntrinsicID() == Intrinsic::fma;
  if (!fused &&
      !is_contained(std::initializer_list<unsigned>{Instruction::FMul, Instruction::FDiv, Instruction::FPTrunc},
                    operation.getOpcode()))
    return nullptr;
  Instruction* const twin = operation.clone();
  if (isa<FPMathOperator>(twin)) twin->copyFastMathFlags(FastMathFlags());
  for (unsigned at = 0; at <= (fused ? 2 : 0); at += 2)
    twin->setOperand(at, builder.CreateFAdd(twin->getOperand(at), twin->getOperand(at)));
  return builder.Insert(twin);
}

}  // namespace

// LLVM's own saturating casts become a loop over the lanes on x86.
Value* saturating_cast(IRBuilderBase& builder, Value* real, Type* integer, bool is_signed) {
  const unsigned bits = integer->getIntegerBitWidth();
  const APInt top_bit = APInt::getSignedMinValue(bits);
  const auto power = [&](double sign, unsigned exponent) {
    return ConstantFP::get(real->getType(), std::ldexp(sign, static_cast<int>(exponent)));
  };
  Value* whole = is_signed ? builder.CreateFPToSI(real, integer) : builder.CreateFPToUI(real, integer);
  whole = builder.CreateSelect(builder.CreateFCmpOGE(real, power(1, is_signed ? bits - 1 : bits)),
                               builder.getInt(is_signed ? ~top_bit : APInt::getAllOnes(bits)), whole);
  whole = builder.CreateSelect(builder.CreateFCmpOLE(real, is_signed ? power(-1, bits - 1) : power(0, 0)),
                               builder.getInt(is_signed ? top_bit : APInt::getZero(bits)), whole);
  const bool wide = bits == 64 || real->getType()->isDoubleTy();
  return builder.CreateSelect(builder.CreateFCmpUNO(real, real), builder.getInt(wide ? top_bit : APInt::getZero(bits)),
                              whole);
}

Value* clamping_shift(IRBuilderBase& builder, Instruction::BinaryOps shift, Value* value, Value* amount) {
  Constant* const most = ConstantInt::get(value->getType(), value->getType()->getScalarSizeInBits() - 1);
  Value* const fits = builder.CreateICmpULE(amount, most);
  if (shift == Instruction::AShr) return builder.CreateAShr(value, builder.CreateSelect(fits, amount, most));
  return builder.CreateSelect(fits, builder.CreateBinOp(shift, value, amount),
                              Constant::getNullValue(value->getType()));
}

Value* total_division(IRBuilderBase& builder, Instruction::BinaryOps division, Value* dividend, Value* divisor) {
  Type* const type = dividend->getType();
  Constant* const ones = Constant::getAllOnesValue(type);
  Value* const by_zero = builder.CreateIsNull(divisor);
  // Only the divisor decides, so that one which all threads share stays shared.
  const bool is_signed = division == Instruction::SDiv || division == Instruction::SRem;
  Value* const negates = is_signed ? builder.CreateICmpEQ(divisor, ones) : builder.getFalse();
  Value* const safe = builder.CreateSelect(builder.CreateOr(by_zero, negates), ConstantInt::get(type, 1), divisor);
  Value* result = builder.CreateBinOp(division, dividend, safe);
  if (division == Instruction::SDiv) result = builder.CreateSelect(negates, builder.CreateNeg(dividend), result);
  return builder.CreateSelect(by_zero, ones, result);
}

Value* flushed(IRBuilderBase& builder, Value* real) {
  Value* const bits = builder.CreateBitCast(real, builder.getInt32Ty());
  Value* const tiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  return builder.CreateBitCast(builder.CreateSelect(tiny, builder.CreateAnd(bits, 0x80000000), bits), real->getType());
}

Value* flushed_underflow(IRBuilderBase& builder, Value* result, Value* twice) {
  const unsigned width = result->getType()->getScalarSizeInBits();
  Value* const bits = builder.CreateBitCast(result, builder.getIntNTy(width));
  const APInt sign = APInt::getSignMask(width);
  Value* const size = builder.CreateAnd(builder.CreateBitCast(twice, bits->getType()), ~sign);
  Value* const tiny = builder.CreateICmpULT(size, builder.getIntN(width, width == 32 ? 1 << 24 : 1 << 11));
  return builder.CreateBitCast(builder.CreateSelect(tiny, builder.CreateAnd(bits, sign), bits), result->getType());
}

void flush_result(Instruction& instruction) {
  if (!instruction.getType()->isFloatTy()) return;
  IRBuilder<> builder(instruction.getNextNode());
  const SmallVector<Use*> uses(make_pointer_range(instruction.uses()));
  Value* const twice = doubled(builder, instruction);
  Value* const result =
      twice != nullptr ? flushed_underflow(builder, &instruction, twice) : flushed(builder, &instruction);
  for (Use* use : uses) use->set(result);
}

void saturate_casts(Function& function) {
  for (CastInst* cast : all_of_kind<CastInst>(function)) {
    if (!isa<FPToSIInst, FPToUIInst>(cast) || !cast->getType()->isIntegerTy()) continue;
    IRBuilder<> builder(cast);
    // A narrower type takes the low bits of 32.
    Type* const converted = builder.getIntNTy(std::max(32U, cast->getType()->getIntegerBitWidth()));
    Value* const whole = saturating_cast(builder, cast->getOperand(0), converted, isa<FPToSIInst>(cast));
    replace(*cast, builder.CreateTrunc(whole, cast->getType()));
  }
}

void clamp_shifts(Function& function) {
  for (BinaryOperator* shift : all_of_kind<BinaryOperator>(function)) {
    if (!shift->isShift()) continue;
    const auto* const amount = dyn_cast<ConstantInt>(shift->getOperand(1));
    if (amount != nullptr && amount->getValue().ult(amount->getBitWidth())) continue;
    IRBuilder<> builder(shift);
    replace(*shift, clamping_shift(builder, shift->getOpcode(), shift->getOperand(0), shift->getOperand(1)));
  }
}

void make_division_total(Function& function) {
  for (BinaryOperator* division : all_of_kind<BinaryOperator>(function)) {
    if (!division->isIntDivRem() || isSafeToSpeculativelyExecute(division)) continue;
    IRBuilder<> builder(division);
    replace(*division,
            total_division(builder, division->getOpcode(), division->getOperand(0), division->getOperand(1)));
  }
}

}  // namespace lockstep::compiler
