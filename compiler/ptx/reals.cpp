#include "ptx/reals.hpp"

#include <lockstep/cpu/arithmetic/float_bits.hpp>

#include "lower/arithmetic.hpp"

namespace lockstep::compiler::ptx {
namespace {

detail::cpu::rounding named_rounding(const emitter& e) {
  using enum detail::cpu::rounding;
  return e.choose({{"rz", zero}, {"rzi", zero}, {"rm", down}, {"rmi", down}, {"rp", up}, {"rpi", up}}, nearest);
}

Value* is_bfloat(emitter& e, data_type type) { return e.getInt32(type.kind == data_type::family::bf16 ? 1 : 0); }

Value* flush_half(emitter& e, Value* bits) {
  return e.CreateSelect(e.CreateIsNull(e.CreateAnd(bits, 0x7c00)), e.CreateAnd(bits, 0x8000), bits);
}

}  // namespace

Value* rounding_of(emitter& e) { return e.getInt32(static_cast<unsigned>(named_rounding(e))); }

bool rounds_to_nearest(const emitter& e) { return named_rounding(e) == detail::cpu::rounding::nearest; }

Value* real_lane(emitter& e, Value* whole, data_type type, unsigned lane) {
  if (!type.is_half()) return type == f32 && e.has("ftz") ? flushed(e, whole) : whole;
  Value* const bits = e.field(whole, lane, 16);
  return widen_half(e, e.has("ftz") && type.kind == data_type::family::f16 ? flush_half(e, bits) : bits, type);
}

Value* widen_half(emitter& e, Value* bits, data_type type) {
  return e.body("widen", e.getFloatTy(), {e.resize(bits, 32), is_bfloat(e, type)});
}

Value* narrow_to_half(emitter& e, Value* real, data_type type) {
  return e.resize(
      e.body("narrow", e.getInt32Ty(), {e.CreateFPExt(real, e.getDoubleTy()), is_bfloat(e, type), rounding_of(e)}), 16);
}

Value* clamp_real(emitter& e, Value* real) {
  Constant *const zero = ConstantFP::get(real->getType(), 0), *const one = ConstantFP::get(real->getType(), 1);
  if (e.has("relu")) return e.CreateSelect(e.CreateFCmpOLE(real, zero), zero, real);
  if (!e.has("sat")) return real;
  return e.CreateSelect(e.CreateFCmpOGT(real, zero), e.CreateSelect(e.CreateFCmpOLT(real, one), real, one), zero);
}

Value* finish_real(emitter& e, Value* real) {
  return clamp_real(e, real->getType()->isFloatTy() && e.has("ftz") ? flushed(e, real) : real);
}

Value* is_nan(emitter& e, Value* real) { return e.CreateFCmpUNO(real, real); }

Value* with_gpu_nan(emitter& e, Value* real) {
  Value* const bits = e.bits_of(real);
  Value* const nan = real->getType()->isFloatTy() ? e.getInt32(0x7fffffff) : e.CreateOr(bits, 1ULL << 51);
  return e.CreateBitCast(e.CreateSelect(is_nan(e, real), nan, bits), real->getType());
}

Value* real_extreme(emitter& e, bool greatest, Value* a, Value* b) {
  Type* const type = a->getType();
  Value* const signs = e.has("xorsign") ? e.CreateBitCast(e.CreateXor(e.bits_of(a), e.bits_of(b)), type) : nullptr;
  if (signs != nullptr) {
    a = e.CreateUnaryIntrinsic(Intrinsic::fabs, a);
    b = e.CreateUnaryIntrinsic(Intrinsic::fabs, b);
  }
  // Equal numbers differ at most in the sign of a zero.
  Value* const tie =
      e.CreateBitCast(e.CreateBinOp(greatest ? Instruction::And : Instruction::Or, e.bits_of(a), e.bits_of(b)), type);
  Value* const beats = greatest ? e.CreateFCmpOGT(b, a) : e.CreateFCmpOLT(b, a);
  Value* chosen = e.CreateSelect(e.CreateOr(beats, is_nan(e, e.has("NaN") ? b : a)), b, a);
  chosen = e.CreateSelect(e.CreateFCmpOEQ(a, b), tie, chosen);
  return with_gpu_nan(e, signs == nullptr ? chosen : e.CreateBinaryIntrinsic(Intrinsic::copysign, chosen, signs));
}

}  // namespace lockstep::compiler::ptx
