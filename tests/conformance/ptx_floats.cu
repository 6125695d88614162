// PTX's exact arithmetic and comparisons on f32, f64, f16 and bf16.
#include "ptx_forms.cuh"

FORMS single_sums(operands in, record out) {
  BINARY("add.f32", f, f, f);
  BINARY("sub.f32", f, f, f);
  BINARY("mul.f32", f, f, f);
  ROUNDINGS(BINARY, "add", ".f32", f, f, f);
  ROUNDINGS(BINARY, "sub", ".f32", f, f, f);
  ROUNDINGS(BINARY, "mul", ".f32", f, f, f);
  ROUNDINGS(TERNARY, "fma", ".f32", f, f, f, f);
  TERNARY("mad.rn.f32", f, f, f, f);
  ROUNDINGS(BINARY, "div", ".f32", f, f, f);
  ROUNDINGS(UNARY, "rcp", ".f32", f, f);
  ROUNDINGS(UNARY, "sqrt", ".f32", f, f);
}

FORMS single_flushed(operands in, record out) {
  ROUNDINGS(BINARY, "add", ".ftz.f32", f, f, f);
  BINARY("sub.ftz.f32", f, f, f);
  ROUNDINGS(BINARY, "mul", ".ftz.f32", f, f, f);
  ROUNDINGS(TERNARY, "fma", ".ftz.f32", f, f, f, f);
  ROUNDINGS(BINARY, "div", ".ftz.f32", f, f, f);
  UNARY("rcp.rn.ftz.f32", f, f);
  UNARY("sqrt.rp.ftz.f32", f, f);
  BINARY("add.sat.f32", f, f, f);
  BINARY("sub.rm.sat.f32", f, f, f);
  BINARY("mul.ftz.sat.f32", f, f, f);
  TERNARY("fma.rn.sat.f32", f, f, f, f);
  TERNARY("mad.rz.ftz.sat.f32", f, f, f, f);
}

#define EXTREMES(modifiers, kind)            \
  BINARY("min" modifiers, kind, kind, kind); \
  BINARY("max" modifiers, kind, kind, kind)
#define SIGN_CHANGES(modifiers, kind) \
  UNARY("abs" modifiers, kind, kind); \
  UNARY("neg" modifiers, kind, kind)
#define TEST_CLASSES(type, kind)                                                           \
  PREDICATES("testp.finite." type " p, %1; testp.infinite." type " q, %1;", kind, kind);   \
  PREDICATES("testp.number." type " p, %1; testp.notanumber." type " q, %1;", kind, kind); \
  PREDICATES("testp.normal." type " p, %1; testp.subnormal." type " q, %1;", kind, kind)
#define ORDER(name, type, kind) \
  PREDICATES("setp." name type " p, %1, %2; setp." name "u" type " q, %1, %2;", kind, kind)
#define ORDERS(type, kind) \
  ORDER("eq", type, kind); \
  ORDER("ne", type, kind); \
  ORDER("lt", type, kind); \
  ORDER("le", type, kind); \
  ORDER("gt", type, kind); \
  ORDER("ge", type, kind); \
  PREDICATES("setp.num" type " p, %1, %2; setp.nan" type " q, %1, %2;", kind, kind)

FORMS single_choices(operands in, record out) {
  EXTREMES(".f32", f);
  EXTREMES(".ftz.f32", f);
  EXTREMES(".NaN.f32", f);
  EXTREMES(".xorsign.abs.f32", f);
  EXTREMES(".ftz.NaN.xorsign.abs.f32", f);
  SIGN_CHANGES(".f32", f);
  SIGN_CHANGES(".ftz.f32", f);
  BINARY("copysign.f32", f, f, f);
  FORM("{ .reg .f32 t; mul.f32 t, %1, %2; add.f32 %0, t, %3; }", f, IN(f, in.a), IN(f, in.b), IN(f, in.c));
  FORM("{ .reg .f32 t; mul.rn.f32 t, %1, %3; add.f32 %0, t, %2; }", f, IN(f, in.a), IN(f, in.b), IN(f, in.c));
  TEST_CLASSES("f32", f);
  ORDERS(".f32", f);
  PREDICATES("setp.lt.or.ftz.f32 p|q, %1, %2, c;", f, f);
  BINARY("set.gtu.f32.f32", f, f, f);
  BINARY("set.eq.ftz.u32.f32", r, f, f);
  BINARY("set.lt.f16.f32", h, f, f);
  TERNARY("slct.b32.f32", r, r, r, f);
  TERNARY("slct.ftz.f32.f32", f, f, f, f);
}

/// Which of two NaNs a double's arithmetic passes on depends on the order that ptxas gives them.
__device__ double first_nan_only(u64 bits, u64 earlier, u64 earliest = 0) {
  return is_double_nan(bits) && (is_double_nan(earlier) || is_double_nan(earliest)) ? 1 : from_bits<double>(bits);
}

#define DOUBLES(name, ...) FORM(name " %0, %1, %2;", d, IN(d, in.a), "d"(first_nan_only(in.b, in.a)))
#define FUSED(name, ...) \
  FORM(name " %0, %1, %2, %3;", d, IN(d, in.a), "d"(first_nan_only(in.b, in.a)), "d"(first_nan_only(in.c, in.b, in.a)))

FORMS double_sums(operands in, record out) {
  DOUBLES("add.f64");
  DOUBLES("sub.f64");
  DOUBLES("mul.f64");
  FUSED("mad.rn.f64");
  ROUNDINGS(DOUBLES, "add", ".f64", );
  ROUNDINGS(DOUBLES, "sub", ".f64", );
  ROUNDINGS(DOUBLES, "mul", ".f64", );
  ROUNDINGS(FUSED, "fma", ".f64", );
  ROUNDINGS(DOUBLES, "div", ".f64", );
  ROUNDINGS(UNARY, "rcp", ".f64", d, d);
  ROUNDINGS(UNARY, "sqrt", ".f64", d, d);
}

FORMS double_choices(operands in, record out) {
  DOUBLES("min.f64");
  DOUBLES("max.f64");
  SIGN_CHANGES(".f64", d);
  BINARY("copysign.f64", d, d, d);
  TEST_CLASSES("f64", d);
  ORDERS(".f64", d);
  BINARY("set.neu.s32.f64", r, d, d);
}

#define ARITHMETIC(modifiers, kind)          \
  BINARY("add" modifiers, kind, kind, kind); \
  BINARY("sub" modifiers, kind, kind, kind); \
  BINARY("mul" modifiers, kind, kind, kind); \
  TERNARY("fma.rn" modifiers, kind, kind, kind, kind)

FORMS half_sums(operands in, record out) {
  ARITHMETIC(".f16", h);
  ARITHMETIC(".f16x2", r);
  ARITHMETIC(".ftz.f16", h);
  ARITHMETIC(".sat.f16", h);
  BINARY("add.rn.ftz.sat.f16x2", r, r, r);
  TERNARY("fma.rn.relu.f16", h, h, h, h);
  TERNARY("fma.rn.ftz.relu.f16x2", r, r, r, r);
}

FORMS half_choices(operands in, record out) {
  EXTREMES(".f16", h);
  EXTREMES(".ftz.f16x2", r);
  EXTREMES(".NaN.f16", h);
  EXTREMES(".xorsign.abs.f16", h);
  SIGN_CHANGES(".f16", h);
  SIGN_CHANGES(".ftz.f16x2", r);
  ORDER("lt", ".f16", h);
  ORDER("eq", ".ftz.f16", h);
  PREDICATES("setp.ge.f16x2 p|q, %1, %2;", r, r);
  PREDICATES("setp.neu.and.f16x2 p|q, %1, %2, c;", r, r);
  BINARY("set.lt.f16.f16", h, h, h);
  BINARY("set.gt.u16.f16", h, h, h);
  BINARY("set.le.s32.f16", r, h, h);
  BINARY("set.equ.f16x2.f16x2", r, r, r);
  BINARY("set.ge.ftz.u32.f16x2", r, r, r);
}

FORMS bfloats(operands in, record out) {
  ARITHMETIC(".bf16", h);
  ARITHMETIC(".bf16x2", r);
  TERNARY("fma.rn.relu.bf16", h, h, h, h);
  EXTREMES(".bf16", h);
  EXTREMES(".NaN.xorsign.abs.bf16x2", r);
  SIGN_CHANGES(".bf16", h);
  UNARY("neg.bf16x2", r, r);
  ORDER("le", ".bf16", h);
  PREDICATES("setp.gt.bf16x2 p|q, %1, %2;", r, r);
  BINARY("set.lt.u32.bf16", r, h, h);
  BINARY("set.ne.bf16x2.bf16x2", r, r, r);
  BINARY("set.nan.s32.bf16x2", r, r, r);
}

/// With results just below the least normal number, which may round up to it.
std::vector<operands> with_underflows(std::vector<operands> cases, int exponent_bits, int fraction_bits) {
  const u64 least_normal = 1ULL << fraction_bits, one = ((1ULL << (exponent_bits - 1)) - 1) << fraction_bits;
  for (u64 i = 0; i < 8; ++i) {
    for (u64 j = 0; j < 8; ++j) {
      cases.insert(cases.begin(), {least_normal + i, one - j, 0});
      cases.insert(cases.begin(), {2 * least_normal - i, one + least_normal + j, 0});
    }
  }
  return cases;
}

int main(int argc, char**) {
  print_forms<single_sums, single_flushed, single_choices>(with_underflows(float_cases(8, 23), 8, 23), argc > 1);
  print_forms<double_sums, double_choices>(float_cases(11, 52), argc > 1);
  print_forms<half_sums, half_choices>(with_underflows(paired_cases(5, 10), 5, 10), argc > 1);
  print_forms<bfloats>(paired_cases(8, 7), argc > 1);
}
