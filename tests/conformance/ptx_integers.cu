// PTX's integer arithmetic, logic, bit fields and comparisons.
#include "ptx_forms.cuh"

#define BINARY_SIZES(name)          \
  SIGNS(BINARY, name, 16, h, h, h); \
  SIGNS(BINARY, name, 32, r, r, r); \
  SIGNS(BINARY, name, 64, l, l, l)
#define TERNARY_SIZES(name)             \
  SIGNS(TERNARY, name, 16, h, h, h, h); \
  SIGNS(TERNARY, name, 32, r, r, r, r); \
  SIGNS(TERNARY, name, 64, l, l, l, l)

FORMS sums(operands in, record out) {
  BINARY_SIZES("add");
  BINARY_SIZES("sub");
  BINARY_SIZES("min");
  BINARY_SIZES("max");
  TERNARY_SIZES("sad");
  BINARY("add.sat.s32", r, r, r);
  BINARY("sub.sat.s32", r, r, r);
  SIGNS(BINARY, "add", 16x2, r, r, r);
  SIGNS(BINARY, "min", 16x2, r, r, r);
  SIGNS(BINARY, "max", 16x2, r, r, r);
  BINARY("min.relu.s32", r, r, r);
  BINARY("max.relu.s32", r, r, r);
  BINARY("min.relu.s16x2", r, r, r);
  BINARY("max.s16x2.relu", r, r, r);
  UNARY("abs.s16", h, h);
  UNARY("abs.s32", r, r);
  UNARY("abs.s64", l, l);
  UNARY("neg.s16", h, h);
  UNARY("neg.s32", r, r);
  UNARY("neg.s64", l, l);
}

FORMS products(operands in, record out) {
  BINARY_SIZES("mul.lo");
  BINARY_SIZES("mul.hi");
  TERNARY_SIZES("mad.lo");
  TERNARY_SIZES("mad.hi");
  SIGNS(BINARY, "mul.wide", 16, r, h, h);
  SIGNS(BINARY, "mul.wide", 32, l, r, r);
  SIGNS(TERNARY, "mad.wide", 16, r, h, h, r);
  SIGNS(TERNARY, "mad.wide", 32, l, r, r, l);
  TERNARY("mad.hi.sat.s32", r, r, r, r);
}

FORMS narrow_products(operands in, record out) {
  SIGNS(BINARY, "mul24.lo", 32, r, r, r);
  SIGNS(BINARY, "mul24.hi", 32, r, r, r);
  SIGNS(TERNARY, "mad24.lo", 32, r, r, r, r);
  SIGNS(TERNARY, "mad24.hi", 32, r, r, r, r);
  TERNARY("mad24.hi.sat.s32", r, r, r, r);
  SIGNS(TERNARY, "dp4a.u32", 32, r, r, r, r);
  SIGNS(TERNARY, "dp4a.s32", 32, r, r, r, r);
  SIGNS(TERNARY, "dp2a.lo.u32", 32, r, r, r, r);
  SIGNS(TERNARY, "dp2a.hi.s32", 32, r, r, r, r);
}

FORMS quotients(operands in, record out) {
  BINARY_SIZES("div");
  BINARY_SIZES("rem");
}

/// The carry comes from the top bit of the third operand. The result takes in the carry that is left.
#define WITH_CARRY(name, sources, kind, bits)                                                                 \
  CASE(name, kind,                                                                                            \
       asm volatile("{ .reg .u" #bits " t; add.cc.u" #bits " t, %3, %3;" name " t, " sources "; addc.u" #bits \
                    " %0, t, t; xor.b" #bits " %0, %0, t; }" : "=" #kind(result) : IN(kind, in.a),            \
                    IN(kind, in.b), IN(kind, in.c)))
#define CARRY_SIZES(name, sources)             \
  SIGNS(WITH_CARRY, name, 32, sources, r, 32); \
  SIGNS(WITH_CARRY, name, 64, sources, l, 64)

FORMS sums_with_carry(operands in, record out) {
  CARRY_SIZES("add.cc", "%1, %2");
  CARRY_SIZES("addc", "%1, %2");
  CARRY_SIZES("addc.cc", "%1, %2");
  CARRY_SIZES("sub.cc", "%1, %2");
  CARRY_SIZES("subc", "%1, %2");
  CARRY_SIZES("subc.cc", "%1, %2");
}

FORMS products_with_carry(operands in, record out) {
  CARRY_SIZES("mad.lo.cc", "%1, %2, %3");
  CARRY_SIZES("madc.lo", "%1, %2, %3");
  CARRY_SIZES("madc.lo.cc", "%1, %2, %3");
  CARRY_SIZES("mad.hi.cc", "%1, %2, %3");
  CARRY_SIZES("madc.hi", "%1, %2, %3");
  CARRY_SIZES("madc.hi.cc", "%1, %2, %3");
}

/// Mostly near the width of a register, and now and then any number.
__device__ unsigned amount(u64 bits) { return bits % 7 == 6 ? unsigned(bits) : unsigned(bits % 70); }

#define LOGIC_SIZES(name)       \
  BINARY(name ".b16", h, h, h); \
  BINARY(name ".b32", r, r, r); \
  BINARY(name ".b64", l, l, l)
#define SHIFT(name, kind) FORM(name " %0, %1, %2;", kind, IN(kind, in.a), "r"(amount(in.b)))
#define FUNNEL(name) FORM(name " %0, %1, %2, %3;", r, IN(r, in.a), IN(r, in.c), "r"(amount(in.b)))
#define LOOK_UP(table) FORM("lop3.b32 %0, %1, %2, %3, " table ";", r, IN(r, in.a), IN(r, in.b), IN(r, in.c))

FORMS logic(operands in, record out) {
  LOGIC_SIZES("and");
  LOGIC_SIZES("or");
  LOGIC_SIZES("xor");
  UNARY("not.b16", h, h);
  UNARY("not.b32", r, r);
  UNARY("not.b64", l, l);
  UNARY("cnot.b16", h, h);
  UNARY("cnot.b32", r, r);
  UNARY("cnot.b64", l, l);
  LOOK_UP("0x96");
  LOOK_UP("0xe8");
  LOOK_UP("0x1b");
  LOOK_UP("(0xf0 & 0xcc) | 0xaa");
  PREDICATES("lop3.or.b32 _|p, %1, %2, %3, 0x80, c;", r, r);
  PREDICATES("lop3.and.b32 %0|p, %1, %2, %3, 0x40, c;", r, r);
  SHIFT("shl.b16", h);
  SHIFT("shl.b32", r);
  SHIFT("shl.b64", l);
  SHIFT("shr.b16", h);
  SHIFT("shr.b32", r);
  SHIFT("shr.b64", l);
  SIGNS(SHIFT, "shr", 16, h);
  SIGNS(SHIFT, "shr", 32, r);
  SIGNS(SHIFT, "shr", 64, l);
  FUNNEL("shf.l.wrap.b32");
  FUNNEL("shf.l.clamp.b32");
  FUNNEL("shf.r.wrap.b32");
  FUNNEL("shf.r.clamp.b32");
}

// PTX defines a field's start and length only up to 255.
#define BOUNDS "r"(amount(in.b) % 256), "r"(amount(in.c) % 256)
#define EXTRACT(name, kind) FORM(name " %0, %1, %2, %3;", kind, IN(kind, in.a), BOUNDS)
#define INSERT(name, kind) FORM(name " %0, %1, %0, %2, %3;", kind, IN(kind, in.a), BOUNDS)
#define MASK(name) FORM(name " %0, %1, %2;", r, "r"(amount(in.a)), "r"(amount(in.b)))

FORMS fields(operands in, record out) {
  UNARY("popc.b32", r, r);
  UNARY("popc.b64", r, l);
  UNARY("clz.b32", r, r);
  UNARY("clz.b64", r, l);
  UNARY("brev.b32", r, r);
  UNARY("brev.b64", l, l);
  SIGNS(UNARY, "bfind", 32, r, r);
  SIGNS(UNARY, "bfind", 64, r, l);
  SIGNS(UNARY, "bfind.shiftamt", 32, r, r);
  SIGNS(UNARY, "bfind.shiftamt", 64, r, l);
  SIGNS(EXTRACT, "bfe", 32, r);
  SIGNS(EXTRACT, "bfe", 64, l);
  INSERT("bfi.b32", r);
  INSERT("bfi.b64", l);
  SIGNS(SHIFT, "szext.wrap", 32, r);
  SIGNS(SHIFT, "szext.clamp", 32, r);
  MASK("bmsk.wrap.b32");
  MASK("bmsk.clamp.b32");
}

FORMS bytes(operands in, record out) {
  TERNARY("prmt.b32", r, r, r, r);
  TERNARY("prmt.b32.f4e", r, r, r, r);
  TERNARY("prmt.b32.b4e", r, r, r, r);
  TERNARY("prmt.b32.rc8", r, r, r, r);
  TERNARY("prmt.b32.ecl", r, r, r, r);
  TERNARY("prmt.b32.ecr", r, r, r, r);
  TERNARY("prmt.b32.rc16", r, r, r, r);
  FORM("prmt.b32 %0, %1, %1, 0x0123;", r, IN(r, in.a));
  FORM("fns.b32 %0, %1, %2, %3;", r, IN(r, in.a), IN(r, in.b % 32), "r"(int(in.c) % 12));
}

#define COMPARE(name, kind) PREDICATES(name " p|q, %1, %2;", kind, kind)

FORMS comparisons(operands in, record out) {
  SIGNS(COMPARE, "setp.eq", 32, r);
  SIGNS(COMPARE, "setp.ne", 32, r);
  SIGNS(COMPARE, "setp.lt", 32, r);
  SIGNS(COMPARE, "setp.le", 32, r);
  SIGNS(COMPARE, "setp.gt", 32, r);
  SIGNS(COMPARE, "setp.ge", 32, r);
  SIGNS(COMPARE, "setp.lt", 16, h);
  SIGNS(COMPARE, "setp.ge", 64, l);
  COMPARE("setp.lo.u32", r);
  COMPARE("setp.ls.u16", h);
  COMPARE("setp.hi.u64", l);
  COMPARE("setp.hs.u32", r);
  COMPARE("setp.eq.b16", h);
  COMPARE("setp.ne.b64", l);
  PREDICATES("setp.lt.and.s32 p|q, %1, %2, c;", r, r);
  PREDICATES("setp.gt.or.u32 p|q, %1, %2, !c;", r, r);
  PREDICATES("setp.le.xor.s64 p|q, %1, %2, c;", l, l);
  PREDICATES("setp.lt.u32 p, %1, %2; and.pred q, p, c; xor.pred p, p, c;", r, r);
  PREDICATES("setp.lt.u32 p, %1, %2; or.pred q, p, !c; not.pred p, p;", r, r);
}

#define SELECT(name, kind)                                                                                      \
  FORM("{ .reg .pred p; setp.lt.s32 p, %3, 0; " name " %0, %1, %2, p; }", kind, IN(kind, in.a), IN(kind, in.b), \
       IN(r, in.c))

FORMS selections(operands in, record out) {
  BINARY("set.lt.u32.s32", r, r, r);
  BINARY("set.hs.s32.u64", r, l, l);
  BINARY("set.eq.f32.b16", f, h, h);
  BINARY("set.gt.f16.s32", h, r, r);
  BINARY("set.le.bf16.u16", h, h, h);
  FORM("{ .reg .pred c; setp.lt.s32 c, %0, 0; set.ne.xor.u32.u32 %0, %1, %2, !c; }", r, IN(r, in.a), IN(r, in.b));
  SELECT("selp.b16", h);
  SELECT("selp.s32", r);
  SELECT("selp.u64", l);
  SELECT("selp.f32", f);
  SELECT("selp.f64", d);
  TERNARY("slct.b16.s32", h, h, h, r);
  TERNARY("slct.f32.s32", f, f, f, r);
  TERNARY("slct.u64.s32", l, l, l, r);
}

int main(int argc, char**) {
  print_forms<sums, products, narrow_products, quotients, sums_with_carry, products_with_carry, logic, fields, bytes,
              comparisons, selections>(integer_cases(), argc > 1);
}
