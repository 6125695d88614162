// The forms of PTX's `cvt`.
#include "ptx_forms.cuh"

#define TO_INTEGERS(name, from, kind) \
  UNARY(name ".u8" from, r, kind);    \
  UNARY(name ".s8" from, r, kind);    \
  UNARY(name ".u16" from, h, kind);   \
  UNARY(name ".s16" from, r, kind);   \
  UNARY(name ".u32" from, r, kind);   \
  UNARY(name ".s32" from, r, kind);   \
  UNARY(name ".u64" from, l, kind);   \
  UNARY(name ".s64" from, l, kind)
#define WHOLE_ROUNDINGS(rest, to, from) \
  UNARY("cvt.rni" rest, to, from);      \
  UNARY("cvt.rzi" rest, to, from);      \
  UNARY("cvt.rmi" rest, to, from);      \
  UNARY("cvt.rpi" rest, to, from)

FORMS between_integers(operands in, record out) {
  TO_INTEGERS("cvt", ".s8", r);
  TO_INTEGERS("cvt", ".u16", h);
  TO_INTEGERS("cvt", ".s32", r);
  TO_INTEGERS("cvt", ".u64", l);
  SIGNS(UNARY, "cvt.sat.u8", 32, r, r);
  SIGNS(UNARY, "cvt.sat.s8", 16, h, h);
  SIGNS(UNARY, "cvt.sat.s16", 64, r, l);
  SIGNS(UNARY, "cvt.sat.u32", 64, r, l);
  SIGNS(UNARY, "cvt.sat.s32", 64, r, l);
  UNARY("cvt.sat.s32.u32", r, r);
  UNARY("cvt.sat.u64.s32", l, r);
  UNARY("cvt.sat.s64.u64", l, l);
  UNARY("cvt.sat.u16.s8", h, h);
  BINARY("cvt.pack.sat.u16.s32", r, r, r);
  BINARY("cvt.pack.sat.s16.s32", r, r, r);
  TERNARY("cvt.pack.sat.u8.s32.b32", r, r, r, r);
  TERNARY("cvt.pack.sat.s8.s32.b32", r, r, r, r);
  TERNARY("cvt.pack.sat.u4.s32.b32", r, r, r, r);
  TERNARY("cvt.pack.sat.s4.s32.b32", r, r, r, r);
  TERNARY("cvt.pack.sat.u2.s32.b32", r, r, r, r);
  TERNARY("cvt.pack.sat.s2.s32.b32", r, r, r, r);
}

FORMS integers_to_floats(operands in, record out) {
  ROUNDINGS(UNARY, "cvt", ".f32.s32", f, r);
  ROUNDINGS(UNARY, "cvt", ".f32.u64", f, l);
  ROUNDINGS(UNARY, "cvt", ".f64.s64", d, l);
  UNARY("cvt.rp.f32.u32", f, r);
  UNARY("cvt.rm.f32.s64", f, l);
  UNARY("cvt.rz.f64.u64", d, l);
  UNARY("cvt.rn.f64.u32", d, r);
  UNARY("cvt.rz.f32.s8", f, r);
  UNARY("cvt.rn.f32.u16", f, h);
  UNARY("cvt.rn.sat.f32.s32", f, r);
  ROUNDINGS(UNARY, "cvt", ".f16.s32", h, r);
  UNARY("cvt.rn.f16.u64", h, l);
  UNARY("cvt.rp.f16.u16", h, h);
  ROUNDINGS(UNARY, "cvt", ".bf16.s64", h, l);
  UNARY("cvt.rn.bf16.u32", h, r);
  UNARY("cvt.rm.bf16.s16", h, h);
}

FORMS from_single(operands in, record out) {
  TO_INTEGERS("cvt.rni", ".f32", f);
  WHOLE_ROUNDINGS(".s32.f32", r, f);
  WHOLE_ROUNDINGS(".u64.f32", l, f);
  UNARY("cvt.rpi.ftz.s32.f32", r, f);
  UNARY("cvt.rmi.sat.s16.f32", h, f);
  WHOLE_ROUNDINGS(".f32.f32", f, f);
  UNARY("cvt.rpi.ftz.f32.f32", f, f);
  UNARY("cvt.sat.f32.f32", f, f);
  UNARY("cvt.ftz.f32.f32", f, f);
  UNARY("cvt.f32.f32", f, f);
  UNARY("cvt.f64.f32", d, f);
  UNARY("cvt.ftz.f64.f32", d, f);
  UNARY("cvt.sat.f64.f32", d, f);
  UNARY("cvt.rna.tf32.f32", r, f);
  UNARY("cvt.rna.satfinite.tf32.f32", r, f);
  UNARY("cvt.rn.tf32.f32", r, f);
  UNARY("cvt.rz.tf32.f32", r, f);
  UNARY("cvt.rn.relu.tf32.f32", r, f);
}

FORMS single_to_small(operands in, record out) {
  ROUNDINGS(UNARY, "cvt", ".f16.f32", h, f);
  ROUNDINGS(UNARY, "cvt", ".bf16.f32", h, f);
  UNARY("cvt.rp.ftz.f16.f32", h, f);
  UNARY("cvt.rp.ftz.bf16.f32", h, f);
  UNARY("cvt.rn.sat.f16.f32", h, f);
  UNARY("cvt.rn.relu.f16.f32", h, f);
  UNARY("cvt.rn.satfinite.f16.f32", h, f);
  UNARY("cvt.rz.relu.satfinite.bf16.f32", h, f);
  BINARY("cvt.rn.f16x2.f32", r, f, f);
  BINARY("cvt.rz.relu.f16x2.f32", r, f, f);
  BINARY("cvt.rn.satfinite.bf16x2.f32", r, f, f);
  BINARY("cvt.rn.satfinite.e4m3x2.f32", h, f, f);
  BINARY("cvt.rn.satfinite.e5m2x2.f32", h, f, f);
  BINARY("cvt.rn.satfinite.relu.e4m3x2.f32", h, f, f);
}

FORMS from_double(operands in, record out) {
  TO_INTEGERS("cvt.rzi", ".f64", d);
  WHOLE_ROUNDINGS(".s64.f64", l, d);
  WHOLE_ROUNDINGS(".f64.f64", d, d);
  ROUNDINGS(UNARY, "cvt", ".f32.f64", f, d);
  UNARY("cvt.rn.ftz.f32.f64", f, d);
  UNARY("cvt.rz.sat.f32.f64", f, d);
  UNARY("cvt.sat.f64.f64", d, d);
  ROUNDINGS(UNARY, "cvt", ".f16.f64", h, d);
  UNARY("cvt.rn.bf16.f64", h, d);
  UNARY("cvt.rm.bf16.f64", h, d);
}

FORMS from_half(operands in, record out) {
  TO_INTEGERS("cvt.rmi", ".f16", h);
  WHOLE_ROUNDINGS(".f16.f16", h, h);
  UNARY("cvt.f32.f16", f, h);
  UNARY("cvt.ftz.f32.f16", f, h);
  UNARY("cvt.sat.f32.f16", f, h);
  UNARY("cvt.f64.f16", d, h);
  UNARY("cvt.rn.bf16.f16", h, h);
  UNARY("cvt.rn.satfinite.e4m3x2.f16x2", h, r);
  UNARY("cvt.rn.satfinite.relu.e5m2x2.f16x2", h, r);
  UNARY("cvt.rn.f16x2.e4m3x2", r, h);
  UNARY("cvt.rn.f16x2.e5m2x2", r, h);
  UNARY("cvt.rn.relu.f16x2.e4m3x2", r, h);
}

FORMS from_bfloat(operands in, record out) {
  UNARY("cvt.rni.s16.bf16", h, h);
  UNARY("cvt.rzi.u32.bf16", r, h);
  UNARY("cvt.rpi.s64.bf16", l, h);
  WHOLE_ROUNDINGS(".bf16.bf16", h, h);
  UNARY("cvt.f32.bf16", f, h);
  UNARY("cvt.ftz.f32.bf16", f, h);
  UNARY("cvt.f64.bf16", d, h);
  UNARY("cvt.rn.f16.bf16", h, h);
}

int main(int argc, char**) {
  print_forms<between_integers, integers_to_floats>(integer_cases(), argc > 1);
  print_forms<from_single, single_to_small>(float_cases(8, 23), argc > 1);
  std::vector<operands> doubles = float_cases(11, 52);
  // Just below the least normal float, and far below.
  for (const u64 tiny : {0x380fffffd0000000, 0x380fffffe0000000, 0x380ffffff0000000, 0x3700000000000000}) {
    doubles.insert(doubles.begin(), {tiny, 0, 0});
  }
  print_forms<from_double>(doubles, argc > 1);
  print_forms<from_half>(paired_cases(5, 10), argc > 1);
  print_forms<from_bfloat>(float_cases(8, 7), argc > 1);
}
