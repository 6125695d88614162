// The forms of `cvt`.
#include "lower/arithmetic.hpp"
#include "ptx/reals.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// In `cvt`, `.ftz` reaches neither a half nor what becomes an f16.
Value* read_converted(emitter& e, unsigned place) {
  const data_type from = e.type(1);
  if (from.is_half()) return widen_half(e, e.read(place, from), from);
  return e.type(0).kind == data_type::family::f16 ? e.read(place, from) : read_real(e, place, from);
}

Value* round_to_whole(emitter& e, Value* real) {
  const auto how = e.choose<Intrinsic::ID>(
      {{"rni", Intrinsic::roundeven}, {"rzi", Intrinsic::trunc}, {"rmi", Intrinsic::floor}, {"rpi", Intrinsic::ceil}});
  return how == Intrinsic::not_intrinsic ? real : e.CreateUnaryIntrinsic(how, real);
}

void integer_to_integer(emitter& e) {
  const data_type to = e.type(0), from = e.type(1);
  Value* value = e.read(1, from);
  if (e.has("sat"))
    value = e.clamp(e.resize(value, 2 * std::max(from.bits, to.bits), from.is_signed()), to.bits, to.is_signed());
  e.write(e.resize(value, to.bits, from.is_signed()), to.is_signed());
}

void real_to_integer(emitter& e) {
  const data_type to = e.type(0);
  Value* const real = e.has("rzi") ? read_converted(e, 1) : round_to_whole(e, read_converted(e, 1));
  if (to.bits >= 32) return e.write(saturating_cast(e, real, e.getIntNTy(to.bits), to.is_signed()), to.is_signed());
  Value* whole = e.resize(e.clamp(saturating_cast(e, real, e.getInt32Ty(), true), to.bits, to.is_signed()), to.bits);
  if (e.type(1) == f64) whole = e.CreateSelect(is_nan(e, real), e.getInt(APInt::getSignMask(to.bits)), whole);
  e.write(whole, to.is_signed());
}

/// To f16, bf16 or f32.
Value* round_double(emitter& e, Value* real, data_type to) {
  if (to.is_half()) return narrow_to_half(e, clamp_real(e, real), to);
  const auto round = [&](Value* wide) {
    return rounds_to_nearest(e) ? e.CreateFPTrunc(wide, e.getFloatTy())
                                : e.body("double_to_float", e.getFloatTy(), {wide, rounding_of(e)});
  };
  return clamp_real(e, e.has("ftz") ? flushed_underflow(e, round(real), round(e.CreateFAdd(real, real))) : round(real));
}

void integer_to_real(emitter& e) {
  const data_type to = e.type(0), from = e.type(1);
  Value* const whole = e.read(1, from);
  const auto nearest = [&](Type* type) {
    return from.is_signed() ? e.CreateSIToFP(whole, type) : e.CreateUIToFP(whole, type);
  };
  if (!to.is_half() && (rounds_to_nearest(e) || from.bits < to.bits))
    return e.write(clamp_real(e, nearest(to.in(e.getContext()))));
  if (from.bits < 64) return e.write(round_double(e, nearest(e.getDoubleTy()), to));
  Value* const is_signed = e.getInt32(from.is_signed() ? 1 : 0);
  if (to == f64)
    return e.write(clamp_real(e, e.body("long_to_double", e.getDoubleTy(), {whole, is_signed, rounding_of(e)})));
  e.write(round_double(e, e.body("sticky_double", e.getDoubleTy(), {whole, is_signed}), to));
}

/// Under `.satfinite` an infinity becomes the number before it.
Value* keep_finite(emitter& e, Value* half, data_type type) {
  if (!e.has("satfinite")) return half;
  Constant* const infinity = e.getInt16(type.kind == data_type::family::f16 ? 0x7c00 : 0x7f80);
  return e.CreateSub(half, e.resize(e.CreateICmpEQ(e.CreateAnd(half, 0x7fff), infinity), 16));
}

/// The first source goes to the upper lane.
void reals_to_halves(emitter& e) {
  const data_type to = e.type(0);
  SmallVector<Value*> lanes;
  for (unsigned place = to.lanes; place > 0; --place) {
    Value* const real = clamp_real(e, round_to_whole(e, read_converted(e, place)));
    Value* bits = narrow_to_half(e, real, to);
    if (e.type(1) == f64) {  // Only this keeps a NaN's sign and the start of its payload.
      Value* const wide = e.bits_of(with_gpu_nan(e, real));
      Value* const payload = e.resize(e.CreateLShr(wide, to.kind == data_type::family::f16 ? 42 : 45), 15);
      Value* const nan = e.CreateOr(e.CreateAnd(e.field(wide, 3, 16), 0x8000), e.resize(payload, 16));
      bits = e.CreateSelect(is_nan(e, real), nan, bits);
    }
    lanes.push_back(keep_finite(e, bits, to));
  }
  e.write(e.pack(lanes));
}

void real_to_real(emitter& e) {
  const data_type to = e.type(0), from = e.type(1);
  Value* real = read_converted(e, 1);
  if (from == f64 && to == f32) return e.write(round_double(e, real, to));
  Value* const whole = round_to_whole(e, real);
  const bool widens_f16 = from.kind == data_type::family::f16 && to == f32;
  if (whole != real || widens_f16 || e.has("ftz")) real = with_gpu_nan(e, whole);
  e.write(finish_real(e, e.CreateFPExt(real, to.in(e.getContext()))));
}

/// tf32 is an f32 whose low 13 bits do not count.
void float_to_tf32(emitter& e) {
  Value* const real = clamp_real(e, e.read(1, f32));
  Value* const bits = e.bits_of(real);
  Value* bias = e.getInt32(0);
  if (e.has("rna")) bias = e.CreateSelect(is_nan(e, real), bias, e.getInt32(0x1000));
  if (e.has("rn")) bias = e.CreateAdd(e.resize(e.field(bits, 13, 1), 32), e.getInt32(0xfff));
  Value* const rounded = e.CreateAnd(e.CreateAdd(bits, bias), 0xffffe000);
  // ptxas does `.rna` on the bits, so there a NaN is cut short, and stepped back like an infinity.
  Value* const too_large = e.CreateICmpUGE(e.CreateAnd(rounded, 0x7fffffff), e.getInt32(0x7f800000));
  Value* const kept =
      e.has("satfinite") ? e.CreateSelect(too_large, e.CreateSub(rounded, e.getInt32(0x2000)), rounded) : rounded;
  e.write(e.has("rna") ? kept : e.CreateSelect(is_nan(e, real), e.getInt32(0x7fffe000), kept));
}

Value* is_e5m2(emitter& e, data_type type) { return e.getInt32(type.kind == data_type::family::e5m2 ? 1 : 0); }

void reals_to_fp8(emitter& e) {
  const data_type from = e.type(1);
  SmallVector<Value*> lanes;
  for (unsigned lane = 0; lane < 2; ++lane) {
    Value* const real = from == f32 ? e.read(2 - lane, f32) : real_lane(e, e.read(1, from), from, lane);
    lanes.push_back(e.resize(e.body("float_to_fp8", e.getInt32Ty(), {clamp_real(e, real), is_e5m2(e, e.type(0))}), 8));
  }
  e.write(e.pack(lanes));
}

void fp8_to_halves(emitter& e) {
  SmallVector<Value*> lanes;
  for (unsigned lane = 0; lane < 2; ++lane) {
    Value* const bits = e.resize(e.field(e.read(1, e.type(1)), lane, 8), 32);
    lanes.push_back(narrow_to_half(
        e, clamp_real(e, e.body("fp8_to_float", e.getFloatTy(), {bits, is_e5m2(e, e.type(1))})), e.type(0)));
  }
  e.write(e.pack(lanes));
}

void saturate_and_pack(emitter& e) {
  const data_type to = e.type(0);
  const auto narrow = [&](unsigned place) {
    return e.resize(e.clamp(e.read(place, s32), to.bits, to.is_signed()), to.bits);
  };
  Value* const pair = e.resize(e.pack({narrow(2), narrow(1)}), 32);
  e.write(to.bits == 16 ? pair : e.CreateOr(e.CreateShl(e.read(3, b32), uint64_t{2} * to.bits), pair));
}

}  // namespace

form_list conversion_forms() {
  return {
      {"cvt.sat?.u8|s8|INT.u8|s8|INT", {2}, integer_to_integer},
      {"cvt.WHOLE.ftz?.sat?.u8|s8|INT.f16|bf16|FLOAT", {2}, real_to_integer},
      {"cvt.ROUND.ftz?.sat?.f16|bf16|FLOAT.u8|s8|INT", {2}, integer_to_real},
      {"cvt.WHOLE?.ftz?.sat?.f32.f32", {2}, real_to_real},
      {"cvt.WHOLE?.sat?.f64.f64", {2}, real_to_real},
      {"cvt.ROUND.ftz?.sat?.f32.f64", {2}, real_to_real},
      {"cvt.ftz?.sat?.f64.f32", {2}, real_to_real},
      {"cvt.ftz?.sat?.FLOAT.f16", {2}, real_to_real},
      {"cvt.ROUND?.ftz?.FLOAT.bf16", {2}, real_to_real},
      {"cvt.WHOLE?.sat?.f16.f16", {2}, reals_to_halves},
      {"cvt.WHOLE?.bf16.bf16", {2}, reals_to_halves},
      {"cvt.ROUND?.f16.bf16", {2}, reals_to_halves},
      {"cvt.ROUND?.bf16.f16", {2}, reals_to_halves},
      {"cvt.ROUND.ftz?.sat?.f16|bf16.FLOAT", {2}, reals_to_halves},
      {"cvt.rn|rz.relu?.satfinite?.f16|bf16.f32", {2}, reals_to_halves},
      {"cvt.rn|rz.relu?.satfinite?.f16x2|bf16x2.f32", {3}, reals_to_halves},
      {"cvt.rna.satfinite?.tf32.f32", {2}, float_to_tf32},
      {"cvt.rn|rz.relu?.satfinite?.tf32.f32", {2}, float_to_tf32},
      {"cvt.rn.satfinite.relu?.e4m3x2|e5m2x2.f32", {3}, reals_to_fp8},
      {"cvt.rn.satfinite.relu?.e4m3x2|e5m2x2.f16x2", {2}, reals_to_fp8},
      {"cvt.rn.relu?.f16x2.e4m3x2|e5m2x2", {2}, fp8_to_halves},
      {"cvt.pack.sat.u16|s16.s32", {3}, saturate_and_pack},
      {"cvt.pack.sat.u2|s2|u4|s4|u8|s8.s32.b32", {4}, saturate_and_pack},
  };
}

}  // namespace lockstep::compiler::ptx
