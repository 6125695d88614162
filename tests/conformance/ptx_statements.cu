// PTX as a language: constants, registers, scopes, guards and branches, and what lives from one asm statement to the
// next.
#include "ptx_forms.cuh"

#define CONSTANT(text, kind) CASE(text, kind, asm volatile(text : "=" #kind(result)))

template <int Offset>
__device__ unsigned with_immediate(unsigned x) {
  asm("mad.lo.s32 %0, %0, %1, %1 * 2 - 1;" : "+r"(x) : "n"(Offset));
  return x;
}

FORMS constants(operands in, record out) {
  CONSTANT("mov.u32 %0, 0x10 + 010 + 0b10 + 10U;", r);
  CONSTANT("mov.s64 %0, -1;", l);
  CONSTANT("mov.b16 %0, -2;", h);
  CONSTANT("mov.u64 %0, 0xfedcba9876543210;", l);
  CONSTANT("mov.u32 %0, (1 << 4 | 3) * 5 - 7 / 2 ^ ~1 & 0xff;", r);
  CONSTANT("mov.s64 %0, -16 >> 2;", l);
  CONSTANT("mov.s64 %0, (.u64)-16 >> 2;", l);
  CONSTANT("mov.s32 %0, -7 / 2;", r);
  CONSTANT("mov.u32 %0, -1 < 0 ? 5 : 6;", r);
  CONSTANT("mov.u32 %0, (-1 < 0U) + (2 >= 2 && !0) + (0 || 3 != 3);", r);
  CONSTANT("mov.u32 %0, WARP_SZ;", r);
  CONSTANT("mov.f32 %0, 0f3FC00001;", f);
  CONSTANT("mov.b32 %0, 0F7F800000;", r);
  CONSTANT("mov.f32 %0, 0.1;", f);
  CONSTANT("mov.f32 %0, 0d3FB999999999999A;", f);
  CONSTANT("mov.f64 %0, -1.5e-3;", d);
  CONSTANT("mov.f64 %0, 1.0 / 3.0 + 2.;", d);
  CONSTANT("mov.u32 /* one */ %0, 1; /* two; */", r);
  CASE("a comment to the end of its line", r,
       asm("mov.u32 %0, 1; // mov.u32 %0, 2;\n add.u32 %0, %0, 4;" : "=r"(result)));
  CASE("immediates", r, result = with_immediate<-3>(result) + with_immediate<40>(result));
  FORM("shf.r.wrap.b32 %0, %0, %1, 32-2;", r, IN(r, in.a));
}

FORMS registers(operands in, record out) {
  UNARY("mov.b16", h, h);
  UNARY("mov.b32", f, r);
  UNARY("mov.b64", l, d);
  UNARY("mov.f64", d, d);
  FORM("mov.b64 %0, {%1, %2};", l, IN(r, in.a), IN(r, in.b));
  FORM("mov.b32 %0, {%1, %2};", r, IN(h, in.a), IN(h, in.b));
  FORM("mov.b64 {_, %0}, %1;", r, IN(l, in.a));
  FORM("{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b3, b0, b2, b1}; }", r, IN(r, in.a));
  FORM("{ .reg .v2 .u32 v, w; mov.b64 v, %1; mov.v2.u32 w, v; sub.u32 %0, w.x, w.g; }", r, IN(l, in.a));
  FORM("{ .reg.u32 %%t<2>, $u; add.u32 %%t0, %1, 1; add.u32 %%t1, %%t0, %%t0; mov.u32 $u, %%t1; mov.u32 %0, $u; }", r,
       IN(r, in.a));
  FORM("{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; mov.u32 t, 5; add.u32 %0, %0, t; } sub.u32 %0, %0, t; }", r,
       IN(r, in.a));
  CASE("two results", l, unsigned low, high; asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(in.a));
       result = u64(low) * 3 + high);
  FORM("{ .reg .pred p; setp.lt.u32 p, %1, %2; @p add.u32 %0, %0, 1; @!p setp.eq.u32 p, %1, %2; @p not.b32 %0, %0; }",
       r, IN(r, in.a), IN(r, in.b));
  FORM(
      "{ .reg .pred p; setp.lt.u32 p, %1, %2; @p bra SKIP; add.u32 %0, %0, %1; bra DONE; SKIP: sub.u32 %0, %0, %2; "
      "DONE: }",
      r, IN(r, in.a), IN(r, in.b));
  FORM(
      "{ .reg .pred p; .reg .u32 n; mov.u32 n, %1; AGAIN: mad.lo.u32 %0, %0, 3, n; shr.u32 n, n, 3; setp.ne.u32 p, n, "
      "0; @p bra AGAIN; }",
      r, IN(r, in.a));
  FORM("{ { bra.uni L; add.u32 %0, %0, 1; L: } { bra.uni L; add.u32 %0, %0, 2; L: add.u32 %0, %0, %1; } }", r,
       IN(r, in.a));
}

// Libraries of finite fields are written like this: an instruction to a statement, and often a statement to a function.

__device__ __forceinline__ void add_first(unsigned& sum, unsigned x) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(sum) : "r"(x));
}
__device__ __forceinline__ void add_next(unsigned& sum, unsigned x) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(sum) : "r"(x));
}

__device__ u64 carry_across_functions(operands in) {
  unsigned limbs[4] = {unsigned(in.a), unsigned(in.a >> 32), unsigned(in.c), 0};
  const unsigned addend[4] = {unsigned(in.b), unsigned(in.b >> 32), ~0U, 0};
  add_first(limbs[0], addend[0]);
#pragma unroll
  for (int i = 1; i < 4; ++i) add_next(limbs[i], addend[i]);
  return (u64(limbs[1]) << 32 | limbs[0]) + 3ULL * limbs[2] + 7 * limbs[3];
}

/// There is one flag, and a subtraction sets it when it does not borrow.
#define MIXED_CARRY(first, second)                                                    \
  CASE(first " then " second, r, unsigned low;                                        \
       asm volatile(first ".u32 %0, %1, %2;" : "=r"(low) : IN(r, in.a), IN(r, in.b)); \
       asm volatile(second ".u32 %0, %0, 0;" : "+r"(result)); result ^= low)

__device__ __forceinline__ unsigned subtract_modulo(unsigned a, unsigned b) {
  asm volatile("{ .reg.pred %flag;");
  asm volatile("setp.lt.u32 %flag, %0, %1;" ::"r"(a), "r"(b));
  a -= b;
  asm volatile("@%flag add.u32 %0, %0, 0x7f000001;" : "+r"(a));
  asm volatile("}");
  return a;
}

/// The inner `%flag` hides this one only for a while.
__device__ unsigned nested_scopes(unsigned a, unsigned b, unsigned c) {
  asm volatile("{ .reg.pred %flag; setp.lt.s32 %flag, %0, 0;" ::"r"(c));
  for (unsigned i = 0; i < c % 4; ++i) a = subtract_modulo(a, b);
  asm volatile("@%flag not.b32 %0, %0;" : "+r"(a));
  asm volatile("}");
  return a;
}

__device__ __forceinline__ void open_total() { asm volatile("{ .reg .u64 total; mov.u64 total, 1;"); }
__device__ __forceinline__ void add_to_total(unsigned x) {
  asm volatile("mad.wide.u32 total, %0, %0, total;" ::"r"(x));
}
__device__ __forceinline__ u64 close_total() {
  u64 total;
  asm volatile("mov.u64 %0, total; }" : "=l"(total));
  return total;
}

__device__ unsigned guarded_carry(unsigned a, unsigned b, unsigned c) {
  asm volatile("{ .reg .pred %odd; setp.ne.u32 %odd, %0, 0;" ::"r"(c & 1));
  asm volatile("add.cc.u32 %0, %0, %0;" : "+r"(c));
  asm volatile("@%odd sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  asm volatile("addc.u32 %0, %0, %1; }" : "+r"(a) : "r"(c));
  return a;
}

FORMS across_statements(operands in, record out) {
  CASE("a carry across functions", l, result = carry_across_functions(in));
  MIXED_CARRY("add.cc", "addc");
  MIXED_CARRY("add.cc", "subc");
  MIXED_CARRY("sub.cc", "addc");
  MIXED_CARRY("sub.cc", "subc");
  CASE("a predicate across statements", r, result = subtract_modulo(in.a, in.b));
  CASE("nested scopes with one name", r, result = nested_scopes(in.a, in.b, in.c));
  CASE("a register across functions", l, open_total(); for (unsigned i = 0; i < in.c % 5; ++i) add_to_total(in.a + i);
       result = close_total());
  CASE("a guarded carry", r, result = guarded_carry(in.a, in.b, in.c));
}

int main(int argc, char**) { print_forms<constants, registers, across_statements>(integer_cases(), argc > 1); }
