// PTX's video instructions.
#include "ptx_forms.cuh"

#define VIDEO(text) FORM(text, r, IN(r, in.a), IN(r, in.b), IN(r, in.c))
#define SHIFT(text) FORM(text, r, IN(r, in.a), IN(r, in.b % 40), IN(r, in.c))

#define SCALAR(name)                                       \
  VIDEO(name ".u32.u32.u32 %0, %1, %2;");                  \
  VIDEO(name ".s32.s32.s32.sat %0, %1, %2;");              \
  VIDEO(name ".u32.u32.u32.sat %0, %1, %2;");              \
  VIDEO(name ".s32.u32.s32.sat %0, %1.b1, %2.h1;");        \
  VIDEO(name ".u32.s32.u32.add %0, %1.h0, %2.b3, %3;");    \
  VIDEO(name ".s32.s32.s32.min %0, %1.h1, %2.b0, %3;");    \
  VIDEO(name ".u32.u32.u32.sat.max %0, %1, %2, %3;");      \
  VIDEO(name ".s32.s32.s32 %0.b2, %1, %2, %3;");           \
  VIDEO(name ".s32.s32.s32.sat %0.h1, %1.h0, %2.h0, %3;"); \
  VIDEO(name ".u32.u32.u32.sat %0.b0, %1.b2, %2.b1, %3;")

FORMS scalar_sums(operands in, record out) {
  SCALAR("vadd");
  SCALAR("vsub");
  SCALAR("vabsdiff");
}

FORMS scalar_choices(operands in, record out) {
  SCALAR("vmin");
  SCALAR("vmax");
  VIDEO("vset.s32.u32.lt %0, %1, %2;");
  VIDEO("vset.u32.u32.eq %0, %1.b0, %2.b1;");
  VIDEO("vset.s32.s32.ge.add %0, %1.h1, %2, %3;");
  VIDEO("vset.u32.s32.ne.max %0, %1, %2, %3;");
  VIDEO("vset.u32.u32.gt %0.b1, %1, %2, %3;");
  VIDEO("vset.s32.s32.le %0.h0, %1, %2, %3;");
}

FORMS shifts_and_products(operands in, record out) {
  SHIFT("vshl.u32.u32.u32.clamp %0, %1, %2;");
  SHIFT("vshl.u32.u32.u32.wrap %0, %1, %2;");
  SHIFT("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;");
  SHIFT("vshl.s32.s32.u32.sat.clamp %0, %1.h0, %2.b0;");
  SHIFT("vshl.u32.u32.u32.wrap %0.h1, %1.b1, %2, %3;");
  SHIFT("vshr.u32.u32.u32.clamp %0, %1, %2;");
  SHIFT("vshr.s32.s32.u32.wrap %0, %1, %2;");
  SHIFT("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;");
  SHIFT("vshr.u32.s32.u32.sat.clamp %0, %1, %2;");
  SHIFT("vshr.s32.s32.u32.clamp.min %0, %1.h1, %2, %3;");
  VIDEO("vmad.u32.u32.u32 %0, %1, %2, %3;");
  VIDEO("vmad.s32.s32.s32 %0, %1.h0, %2.b3, %3;");
  VIDEO("vmad.s32.s32.u32 %0, -%1, %2, %3;");
  VIDEO("vmad.s32.u32.u32 %0, %1, %2, -%3;");
  VIDEO("vmad.u32.u32.u32.po %0, %1.h1, %2.h0, %3;");
  VIDEO("vmad.u32.u32.u32.sat %0, %1.h0, %2.h0, %3;");
  VIDEO("vmad.s32.s32.s32.sat %0, %1.h0, %2.h1, %3;");
  VIDEO("vmad.s32.s32.s32.sat %0, %1, %2, %3;");
  VIDEO("vmad.u32.u32.u32.shr7 %0, %1.h0, %2.b0, %3;");
  VIDEO("vmad.s32.s32.s32.shr15 %0, %1.h0, %2.h0, %3;");
  VIDEO("vmad.s32.s32.s32.sat.shr15 %0, %1, %2, -%3;");
  VIDEO("vmad.u32.u32.u32.po.sat.shr7 %0, %1, %2, %3;");
}

/// Where ptxas departs from the ISA.
FORMS scalar_edges(operands in, record out) {
  VIDEO("vadd.u32.u32.u32 %0.h1, %1, %2, %3;");
  VIDEO("vadd.s32.s32.s32.sat %0.b0, %1, %2, %3;");
  VIDEO("vsub.u32.u32.u32.sat %0.h0, %1, %2, %3;");
  VIDEO("vadd.s32.s32.s32.min %0, %1, %2, %3;");
  VIDEO("vmin.u32.s32.s32.min %0, %1, %2, %3;");
  VIDEO("vset.s32.s32.lt.min %0, %1, %2, %3;");
  SHIFT("vshl.u32.u32.u32.sat.clamp.max %0, %1, %2, %3;");
  SHIFT("vshl.s32.u32.u32.wrap.min %0, %1, %2, %3;");
  SHIFT("vshr.u32.u32.u32.sat.wrap %0.b0, %1, %2, %3;");
  VIDEO("vmad.u32.u32.u32.shr7 %0, %1, %2, %3;");
  VIDEO("vmad.u32.u32.s32.sat %0, %1, %2, %3;");
}

#define PAIRS(name)                                          \
  VIDEO(name ".u32.u32.u32 %0, %1, %2, %3;");                \
  VIDEO(name ".s32.s32.s32.sat %0, %1, %2, %3;");            \
  VIDEO(name ".u32.s32.u32.sat %0.h1, %1.h02, %2.h31, %3;"); \
  VIDEO(name ".s32.s32.s32.add %0, %1, %2, %3;")

#define QUADS(name)                                                \
  VIDEO(name ".u32.u32.u32 %0, %1, %2, %3;");                      \
  VIDEO(name ".s32.s32.s32.sat %0, %1, %2, %3;");                  \
  VIDEO(name ".u32.s32.u32.sat %0.b310, %1.b0527, %2.b6134, %3;"); \
  VIDEO(name ".u32.u32.u32.add %0.b20, %1, %2, %3;")

FORMS two_lanes(operands in, record out) {
  PAIRS("vadd2");
  PAIRS("vsub2");
  PAIRS("vavrg2");
  PAIRS("vabsdiff2");
  PAIRS("vmin2");
  PAIRS("vmax2");
  VIDEO("vset2.s32.u32.lt %0, %1, %2, %3;");
  VIDEO("vset2.u32.u32.ne.add %0, %1, %2, %3;");
  VIDEO("vset2.s32.s32.ge %0.h0, %1.h01, %2, %3;");
}

FORMS four_lanes(operands in, record out) {
  QUADS("vadd4");
  QUADS("vsub4");
  QUADS("vavrg4");
  QUADS("vabsdiff4");
  QUADS("vmin4");
  QUADS("vmax4");
  VIDEO("vset4.s32.u32.le %0, %1, %2, %3;");
  VIDEO("vset4.u32.u32.eq.add %0, %1, %2, %3;");
  VIDEO("vset4.s32.s32.gt %0.b31, %1.b0123, %2, %3;");
}

int main(int argc, char**) {
  print_forms<scalar_sums, scalar_choices, shifts_and_products, scalar_edges, two_lanes, four_lanes>(integer_cases(),
                                                                                                     argc > 1);
}
