// Arithmetic on f16 and bf16, alone and in pairs. It is done in a wider type, where rounding twice changes nothing.
#include "lower/arithmetic.hpp"
#include "ptx/reals.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// `Operation` gets one lane of each source, as a `float`.
template <Value* (*Operation)(emitter&, ArrayRef<Value*>)>
void half_lanes(emitter& e) {
  SmallVector<Value*> lanes;
  for (unsigned lane = 0; lane < e.type().lanes; ++lane) {
    SmallVector<Value*> in;
    for (unsigned place = 1; place < e.operand_count(); ++place)
      in.push_back(real_lane(e, e.read(place), e.type(), lane));
    Value* const real = clamp_real(e, Operation(e, in));
    Value* const bits = narrow_to_half(e, real, e.type());
    const bool flushes = e.has("ftz") && e.type().kind == data_type::family::f16;
    lanes.push_back(flushes ? flushed_underflow(e, bits, narrow_to_half(e, e.CreateFAdd(real, real), e.type())) : bits);
  }
  e.write(e.pack(lanes));
}

Value* half_arithmetic(emitter& e, ArrayRef<Value*> in) {
  return e.CreateBinOp(e.is("add")   ? Instruction::FAdd
                       : e.is("sub") ? Instruction::FSub
                                     : Instruction::FMul,
                       in[0], in[1]);
}

Value* half_fma(emitter& e, ArrayRef<Value*> in) { return e.body("sticky_fma", e.getDoubleTy(), in); }

Value* half_sign(emitter& e, ArrayRef<Value*> in) {
  return e.is("neg") ? e.CreateFNeg(in[0]) : e.CreateUnaryIntrinsic(Intrinsic::fabs, in[0]);
}

Value* half_extreme(emitter& e, ArrayRef<Value*> in) { return real_extreme(e, e.is("max"), in[0], in[1]); }

Value* half_function(emitter& e, ArrayRef<Value*> in) {
  Value* const result = e.body(e.opcode(), e.getFloatTy(), in);
  return e.has("ftz") ? flushed(e, result) : result;
}

}  // namespace

form_list half_forms() {
  return {
      {"add|sub|mul.rn?.ftz?.sat?.HALF", {3}, half_lanes<half_arithmetic>},
      {"add|sub|mul.rn?.BFLOAT", {3}, half_lanes<half_arithmetic>},
      {"fma.rn.ftz?.sat|relu?.HALF", {4}, half_lanes<half_fma>},
      {"fma.rn.relu?.BFLOAT", {4}, half_lanes<half_fma>},
      {"abs|neg.ftz?.HALF", {2}, half_lanes<half_sign>},
      {"abs|neg.BFLOAT", {2}, half_lanes<half_sign>},
      {"min|max.ftz?.NaN?.HALF", {3}, half_lanes<half_extreme>},
      {"min|max.ftz?.NaN?.xorsign.abs.HALF", {3}, half_lanes<half_extreme>},
      {"min|max.NaN?.BFLOAT", {3}, half_lanes<half_extreme>},
      {"min|max.NaN?.xorsign.abs.BFLOAT", {3}, half_lanes<half_extreme>},
      {"tanh.approx.HALF|BFLOAT", {2}, half_lanes<half_function>},
      {"ex2.approx.HALF", {2}, half_lanes<half_function>},
      {"ex2.approx.ftz.BFLOAT", {2}, half_lanes<half_function>},
  };
}

}  // namespace lockstep::compiler::ptx
