#include "finish/flushing.hpp"

#include "finish/elementwise.hpp"
#include "lower/arithmetic.hpp"
#include "lower/mathematics.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

bool is_flagged(const Value* value) {
  return isa<FPMathOperator>(value) && isa<Instruction>(value) && cast<Instruction>(value)->hasApproxFunc();
}

/// Whether one more step of arithmetic on such numbers stays far from subnormals: halves in floats, or floats in
/// doubles.
bool is_moderate(const Value* value, bool may_be_computed = true) {
  const int least_exponent = value->getType()->isFloatTy() ? -24 : -149;
  if (const APFloat* number = nullptr; match(value, m_APFloat(number)))
    return !number->isFiniteNonZero() || std::abs(ilogb(*number)) <= -least_exponent;
  if (isa<SIToFPInst, UIToFPInst, FPExtInst>(value) || elementwise_name(value) == "widen_half") return true;
  return may_be_computed && value->getType()->isDoubleTy() && isa<BinaryOperator, UnaryOperator>(value) &&
         all_of(cast<User>(value)->operands(), [&](const Value* each) { return is_moderate(each, false); });
}

bool is_never_subnormal(const Value* value) {
  const APFloat* number = nullptr;
  return isa<SIToFPInst, UIToFPInst>(value) || elementwise_name(value) == "widen_half" ||
         (match(value, m_APFloat(number)) && !number->isDenormal()) ||
         match(value, m_BitCast(m_Select(m_Value(), m_And(m_Value(), m_SignMask()), m_Value())));
}

bool acts_alike_when_flushing(const Instruction& each) {
  const auto is_real = [](const Value* value) { return value->getType()->isFPOrFPVectorTy(); };
  const auto all_reals = [&](auto test) {
    return all_of(each.operands(), [&](const Value* operand) { return !is_real(operand) || test(operand); });
  };
  if (const auto* const call = dyn_cast<CallBase>(&each); call != nullptr && call->isIndirectCall()) return false;
  if (!is_real(&each) && none_of(each.operands(), is_real)) return true;
  if (isa<LoadInst, StoreInst, PHINode, SelectInst, BitCastInst, FreezeInst, ReturnInst, InsertValueInst,
          ExtractValueInst, UnaryOperator, SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(each) ||
      is_contained({StringRef("widen_half"), StringRef("narrow_half")}, elementwise_name(&each)))
    return true;
  if (const auto* const call = dyn_cast<CallBase>(&each); call != nullptr && !isa<IntrinsicInst>(call)) {
    if (!call->getCalledFunction()->isDeclaration()) return true;
    if (!is_mathematics(*call->getCalledFunction()) && elementwise_name(call).empty()) return false;
  }
  if (isa<AtomicRMWInst>(each)) return false;
  const bool has_doubles =
      any_of(each.operands(), [](const Value* operand) { return operand->getType()->isDoubleTy(); });
  if (!has_doubles && (is_flagged(&each) || each.getMetadata(mark::flushes) != nullptr)) return true;
  if (isa<FCmpInst>(each) && all_reals(is_never_subnormal)) return true;
  const bool is_plain = isa<BinaryOperator, FCmpInst, IntrinsicInst>(each) || !elementwise_name(&each).empty() ||
                        (isa<FPTruncInst>(each) && each.getMetadata(mark::flushes) != nullptr);
  return is_plain && all_reals([](const Value* operand) { return is_moderate(operand); });
}

/// LLVM may drop an operation that changes no number, such as a product with 1.
bool may_vanish(const Instruction& each) {
  return any_of(each.operands(), [](const Value* operand) {
    return match(operand, m_CombineOr(m_AnyZeroFP(), m_CombineOr(m_FPOne(), m_SpecificFP(-1))));
  });
}

}  // namespace

bool suits_flushing_processor(Module& module) {
  const auto has = [&](auto test) {
    return any_of(module, [&](const Function& function) { return any_of(instructions(function), test); });
  };
  return has([](const Instruction& each) { return is_flagged(&each); }) && !has(std::not_fn(acts_alike_when_flushing));
}

void flush_subnormals(Function& function, bool processor_flushes) {
  if (processor_flushes && !function.isDeclaration())
    function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  std::vector<Instruction*> flagged;
  copy_if(all_of_kind(function), std::back_inserter(flagged),
          [&](const Instruction* each) { return is_flagged(each) && (!processor_flushes || may_vanish(*each)); });
  for (Instruction* each : flagged) {
    IRBuilder<> builder(each);
    for (Use& use : each->operands()) {
      if (use->getType()->isFloatTy() && !is_flagged(use) && !is_never_subnormal(use)) use.set(flushed(builder, use));
    }
  }
  if (!processor_flushes) for_each(flagged, [](Instruction* each) { flush_result(*each); });
  for (Instruction& each : instructions(function)) {
    if (isa<FPMathOperator>(each)) each.copyFastMathFlags(FastMathFlags());
  }
}

}  // namespace lockstep::compiler
