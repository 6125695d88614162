// Arithmetic on f32 and f64.
#include <lockstep/cpu/arithmetic/rounded.hpp>

#include "lower/arithmetic.hpp"
#include "ptx/reals.hpp"

namespace lockstep::compiler::ptx {
namespace {

using float_operation = detail::cpu::operation;

Value* nearest_result(emitter& e, float_operation what, ArrayRef<Value*> in) {
  if (what == float_operation::root) return e.CreateUnaryIntrinsic(Intrinsic::sqrt, in[0]);
  if (what == float_operation::fused) return e.CreateIntrinsic(Intrinsic::fma, {in[0]->getType()}, in);
  if (what == float_operation::divide) return e.CreateFDiv(in[0], in[1]);
  Value* const result = what == float_operation::multiply ? e.CreateFMul(in[0], in[1])
                        : what == float_operation::add    ? e.CreateFAdd(in[0], in[1])
                                                          : e.CreateFSub(in[0], in[1]);
  if (auto* const made = dyn_cast<Instruction>(result)) made->setHasAllowContract(!e.has("rn"));
  return result;
}

Value* rounded_result(emitter& e, float_operation what, SmallVector<Value*> in) {
  if (rounds_to_nearest(e)) return nearest_result(e, what, in);
  Type* const type = in[0]->getType();
  in.resize(3, ConstantFP::get(type, 0));
  in.append({rounding_of(e), e.getInt32(static_cast<unsigned>(what))});
  return e.body(type->isFloatTy() ? "rounded_f32" : "rounded_f64", type, in);
}

template <float_operation What>
void rounded_arithmetic(emitter& e) {
  using enum detail::cpu::operation;
  SmallVector<Value*> in;
  if (e.is("rcp")) in.push_back(ConstantFP::get(e.type().in(e.getContext()), 1));
  for (unsigned place = 1; place < e.operand_count(); ++place) in.push_back(read_real(e, place, e.type()));
  Value* result = rounded_result(e, What, in);
  if (e.has("ftz") && e.type() == f32 && (What == multiply || What == fused || What == divide)) {
    for (size_t i = 0; i < in.size(); i += 2) in[i] = e.CreateFAdd(in[i], in[i]);
    result = flushed_underflow(e, result, rounded_result(e, What, in));
  }
  e.write(finish_real(e, result));
}

/// It multiplies by the reciprocal, and that of a divisor above 2^126 is flushed.
void divide_approximately(emitter& e) {
  Value* const reciprocal = e.CreateFDiv(ConstantFP::get(e.getFloatTy(), 1), read_real(e, 2, f32));
  Value *const a = read_real(e, 1, f32), *const b = read_real(e, 2, f32);
  Value* const kept = flushed(e, reciprocal);
  Value* const vanishes = e.CreateFCmpOEQ(kept, ConstantFP::get(e.getFloatTy(), 0));
  e.write(finish_real(e, e.CreateSelect(vanishes, e.CreateFMul(a, kept), e.CreateFDiv(a, b))));
}

Value* flush_double(emitter& e, Value* real) {
  Value* const bits = e.bits_of(real);
  Value* const tiny = e.CreateIsNull(e.CreateAnd(bits, 0x7ffULL << 52));
  return e.CreateBitCast(e.CreateSelect(tiny, e.CreateAnd(bits, 1ULL << 63), bits), real->getType());
}

/// With `.ftz`, those of f64 read and write only the upper word.
void approximate_reciprocal(emitter& e) {
  const bool coarse = e.type() == f64 && e.has("ftz");
  const auto cut = [&](Value* real) {
    return coarse ? flush_double(e, e.CreateBitCast(e.CreateAnd(e.bits_of(real), ~0ULL << 32), real->getType())) : real;
  };
  Value* real = cut(read_real(e, 1, e.type()));
  if (e.is("rsqrt")) real = e.CreateUnaryIntrinsic(Intrinsic::sqrt, real);
  e.write(finish_real(e, cut(e.CreateFDiv(ConstantFP::get(real->getType(), 1), real))));
}

void approximate_function(emitter& e) {
  e.write(finish_real(e, e.body(e.opcode(), e.getFloatTy(), read_real(e, 1, f32))));
}

/// The GPU does these with its adder, so a NaN comes out as from a sum.
void change_sign(emitter& e) {
  Value* const real = read_real(e, 1, e.type());
  Value* const changed = e.is("neg") ? e.CreateFNeg(real) : e.CreateUnaryIntrinsic(Intrinsic::fabs, real);
  e.write(e.CreateSelect(is_nan(e, real), with_gpu_nan(e, real), changed));
}

void float_extreme(emitter& e) {
  e.write(real_extreme(e, e.is("max"), read_real(e, 1, e.type()), read_real(e, 2, e.type())));
}

void test_class(emitter& e) {
  const auto classes = e.choose<FPClassTest>({{"finite", fcFinite},
                                              {"infinite", fcInf},
                                              {"number", ~fcNan},
                                              {"notanumber", fcNan},
                                              {"normal", fcNormal | fcZero},
                                              {"subnormal", fcSubnormal}});
  // By the bits, since LLVM's own test does not vectorise.
  const unsigned fraction = e.type() == f32 ? 23 : 52;
  Value* const magnitude = e.bits_of(e.CreateUnaryIntrinsic(Intrinsic::fabs, e.read(1)));
  Constant* const least_normal = e.like(magnitude, int64_t{1} << fraction);
  Constant* const infinity = e.getInt(APInt::getBitsSet(e.type().bits, fraction, e.type().bits - 1));
  const auto holds = [&](FPClassTest one) { return e.getInt1((classes & one) != fcNone); };
  Value* result = e.CreateSelect(e.CreateICmpEQ(magnitude, infinity), holds(fcInf), holds(fcNan));
  result = e.CreateSelect(e.CreateICmpULT(magnitude, infinity), holds(fcNormal), result);
  result = e.CreateSelect(e.CreateICmpULT(magnitude, least_normal), holds(fcSubnormal), result);
  e.write(e.CreateSelect(e.CreateIsNull(magnitude), holds(fcZero), result));
}

}  // namespace

form_list float_forms() {
  using enum detail::cpu::operation;
  return {
      {"add.ROUND?.ftz?.sat?.f32", {3}, rounded_arithmetic<add>},
      {"add.ROUND?.f64", {3}, rounded_arithmetic<add>},
      {"sub.ROUND?.ftz?.sat?.f32", {3}, rounded_arithmetic<subtract>},
      {"sub.ROUND?.f64", {3}, rounded_arithmetic<subtract>},
      {"mul.ROUND?.ftz?.sat?.f32", {3}, rounded_arithmetic<multiply>},
      {"mul.ROUND?.f64", {3}, rounded_arithmetic<multiply>},
      {"fma|mad.ROUND.ftz?.sat?.f32", {4}, rounded_arithmetic<fused>},
      {"fma|mad.ROUND.f64", {4}, rounded_arithmetic<fused>},
      {"div.ROUND|full.ftz?.f32", {3}, rounded_arithmetic<divide>},
      {"div.ROUND.f64", {3}, rounded_arithmetic<divide>},
      {"div.approx.ftz?.f32", {3}, divide_approximately},
      {"rcp.ROUND.ftz?.FLOAT", {2}, rounded_arithmetic<divide>},
      {"rcp|rsqrt.approx.ftz?.FLOAT", {2}, approximate_reciprocal},
      {"sqrt.ROUND|approx.ftz?.f32", {2}, rounded_arithmetic<root>},
      {"sqrt.ROUND.f64", {2}, rounded_arithmetic<root>},
      {"sin|cos|lg2|ex2.approx.ftz?.f32", {2}, approximate_function},
      {"tanh.approx.f32", {2}, approximate_function},
      {"abs|neg.ftz?.f32", {2}, change_sign},
      {"abs|neg.f64", {2}, change_sign},
      {"min|max.ftz?.NaN?.f32", {3}, float_extreme},
      {"min|max.ftz?.NaN?.xorsign.abs.f32", {3}, float_extreme},
      {"min|max.f64", {3}, float_extreme},
      {"min|max.ftz?.NaN?.abs?.f32", {4}, [](emitter& e) { e.lack(); }},
      {"copysign.FLOAT",
       {3},
       [](emitter& e) { e.write(e.CreateBinaryIntrinsic(Intrinsic::copysign, e.read(2), e.read(1))); }},
      {"testp.finite|infinite|number|notanumber|normal|subnormal.FLOAT", {2}, test_class},
  };
}

}  // namespace lockstep::compiler::ptx
