// PTX's loads, stores, atomics and addresses, on memory that each thread has to itself.
#include "ptx_forms.cuh"

struct alignas(16) cell {
  u64 low, high;
};

__device__ cell global_cells[8192];
__constant__ cell constant_cell{0x0123456789abcdef, 0xfedcba9876543210};

__device__ cell* global_cell() { return &global_cells[blockIdx.x * blockDim.x + threadIdx.x]; }

__device__ cell* shared_cell() {
  __shared__ cell cells[threads_per_block];
  return &cells[threadIdx.x];
}

// Each of these is a cell, and its address as an operand.
#define GENERIC global_cell(), "l"(memory)
#define GLOBAL global_cell(), "l"(__cvta_generic_to_global(memory))
#define SHARED shared_cell(), "r"(unsigned(__cvta_generic_to_shared(memory)))
#define WIDE_SHARED shared_cell(), "l"(__cvta_generic_to_shared(memory))
#define GENERIC_SHARED shared_cell(), "l"(memory)

/// `%1` is the address of a cell that starts as the first operand, and `%2` and `%3` are the other two. The result
/// takes in what is left in the cell.
#define ACCESS(text, kind, ...) ACCESS_AT(text, kind, __VA_ARGS__)
#define ACCESS_AT(text, kind, pointer, address)                                                                \
  CASE(text, l, cell* const memory = pointer; *memory = {in.a, in.c}; auto value = type_##kind();              \
       asm volatile(text : "+" #kind(value) : address, IN(kind, in.b), IN(kind, in.c) : "memory"); result = 0; \
       memcpy(&result, &value, sizeof value); result = result * 3 + memory->low + 5 * memory->high)

FORMS loads(operands in, record out) {
  ACCESS("ld.u8 %0, [%1+3];", r, GENERIC);
  ACCESS("ld.s8 %0, [%1+1];", r, GENERIC);
  ACCESS("ld.b8 %0, [%1];", h, GENERIC);
  ACCESS("ld.global.s16 %0, [%1+2];", l, GLOBAL);
  ACCESS("ld.global.u16 %0, [%1+6];", h, GLOBAL);
  ACCESS("ld.global.ca.s32 %0, [%1+4];", l, GLOBAL);
  ACCESS("ld.global.cg.u32 %0, [%1+8];", l, GLOBAL);
  ACCESS("ld.global.cs.f32 %0, [%1];", f, GLOBAL);
  ACCESS("ld.global.lu.f64 %0, [%1+8];", d, GLOBAL);
  ACCESS("ld.global.cv.b64 %0, [%1];", l, GLOBAL);
  ACCESS("ld.weak.global.L1::evict_last.L2::128B.u32 %0, [%1];", r, GLOBAL);
  ACCESS("ld.volatile.s8 %0, [%1];", h, GENERIC);
  ACCESS("ld.relaxed.gpu.f32 %0, [%1];", f, GENERIC);
  ACCESS("ld.acquire.sys.global.u64 %0, [%1];", l, GLOBAL);
  ACCESS("ld.mmio.relaxed.sys.u32 %0, [%1];", r, GENERIC);
  ACCESS("ld.shared.u32 %0, [%1+12];", r, SHARED);
  ACCESS("ld.shared::cta.u64 %0, [%1];", l, WIDE_SHARED);
  ACCESS("ld.acquire.cta.shared::cluster.u16 %0, [%1+2];", h, SHARED);
  ACCESS("ld.u32 %0, [%1];", r, GENERIC_SHARED);
  ACCESS("{ .reg .u32 a; add.u32 a, %1, 8; ld.shared.u32 %0, [a+-4]; }", r, SHARED);
  ACCESS("{ .reg .u32 a; ld.v2.u32 {a, %0}, [%1]; sub.u32 %0, %0, a; }", r, GENERIC);
  ACCESS("{ .reg .u16 a<4>; ld.relaxed.gpu.v4.u16 {a0, a1, a2, a3}, [%1]; mov.b64 %0, {a2, a0, a3, a1}; }", l, GENERIC);
  ACCESS("{ .reg .v4 .f32 v; ld.shared.v4.f32 v, [%1]; mov.b64 %0, {v.w, v.y}; }", l, SHARED);
  ACCESS("{ .reg .u64 a; ld.volatile.v2.u64 {a, %0}, [%1]; sub.u64 %0, %0, a; }", l, GENERIC);
  ACCESS("{ .reg .s16 a<4>; ld.v4.s8 {a0, a1, a2, a3}, [%1]; mov.b64 %0, {a0, a1, a2, a3}; }", l, GENERIC);
  ACCESS("{ .reg .b128 w; .reg .u64 a; ld.acquire.gpu.b128 w, [%1]; mov.b128 {a, %0}, w; sub.u64 %0, %0, a; }", l,
         GENERIC);
  FORM("ld.const.u32 %0, [%1+4];", r, "l"(__cvta_generic_to_constant(&constant_cell)));
  FORM("ld.global.nc.L1::no_allocate.u64 %0, [%1];", l, "l"(__cvta_generic_to_global(&global_cells[8191])));
  FORM("ldu.global.u32 %0, [%1];", r, "l"(__cvta_generic_to_global(&global_cells[8191])));
}

FORMS stores(operands in, record out) {
  ACCESS("st.u8 [%1+5], %2;", r, GENERIC);
  ACCESS("st.global.wb.s16 [%1+2], %2;", h, GLOBAL);
  ACCESS("st.global.cg.u32 [%1+8], %2;", l, GLOBAL);
  ACCESS("st.global.cs.f32 [%1], %2;", f, GLOBAL);
  ACCESS("st.global.wt.f64 [%1+8], %2;", d, GLOBAL);
  ACCESS("st.global.L1::evict_first.u32 [%1], 7;", r, GLOBAL);
  ACCESS("st.volatile.shared.u16 [%1+6], %2;", h, SHARED);
  ACCESS("st.release.gpu.u64 [%1], %2;", l, GENERIC);
  ACCESS("st.relaxed.cta.shared.f32 [%1], %2;", f, SHARED);
  ACCESS("st.mmio.relaxed.sys.u32 [%1], %2;", r, GENERIC);
  ACCESS("st.v2.f64 [%1], {%3, %2};", d, GENERIC);
  ACCESS("st.shared.v4.u32 [%1], {%2, %3, 1, %2};", r, SHARED);
  ACCESS("st.v4.u8 [%1+4], {%2, %3, %3, %2};", h, GENERIC);
  ACCESS("st.relaxed.gpu.v2.u64 [%1], {%2, %3};", l, GENERIC);
  ACCESS("st.cg.v4.u16 [%1+8], {%2, %3, %3, %2};", h, GENERIC);
  ACCESS("{ .reg .b128 w; mov.b128 w, {%3, %2}; st.b128 [%1], w; }", l, GENERIC);
  ACCESS("{ .reg .pred p; setp.lt.s32 p, %2, 0; @p st.u32 [%1], %3; @!p ld.u32 %0, [%1]; }", r, GENERIC);
  CASE("st.local and ld.local", r, unsigned words[2] = {1, 2}; asm volatile(
           "st.local.u32 [%1+4], %2; ld.local.u32 %0, [%1];" : "=r"(result) : "l"(__cvta_generic_to_local(words)),
           IN(r, in.a) : "memory");
       result += words[1]);
}

#define SPACES(pointer, ...)                                                                                           \
  CASE("isspacep of " #pointer, r, __VA_ARGS__; asm volatile(                                                          \
           "{ .reg .pred p; isspacep.global p, %1; selp.u32 %0, 1, 0, p; isspacep.shared p, %1; @p or.b32 %0, %0, 2;"  \
           "isspacep.local p, %1; @p or.b32 %0, %0, 4; isspacep.shared::cluster p, %1; @p or.b32 %0, %0, 8; }" : "=r"( \
               result) : "l"(pointer)))

__device__ __align__(128) char spare_line[128];
__device__ unsigned named_in_ptx[2] = {3, 4};

FORMS addresses_and_hints(operands in, record out) {
  FORM(
      "{ .reg .u64 a; .reg .u32 b; mov.u64 a, named_in_ptx; ld.global.u32 %0, [a]; ld.global.u32 b, [named_in_ptx+4]; "
      "mad.lo.u32 %0, b, 10, %0; }",
      r, "l"(named_in_ptx));
  FORM("applypriority.global.L2::evict_normal [%1], 128; discard.global.L2 [%1], 128;", r,
       "l"(__cvta_generic_to_global(spare_line)));
  FORM("fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [%1], 128;", r,
       "l"(spare_line));
  FORM("{ .reg .b64 c; createpolicy.cvt.L2.b64 c, %1; pmevent 1; }", r, IN(l, in.a));
  FORM(
      "fence.release.sync_restrict::shared::cta.cluster; "
      "fence.proxy.async::generic.acquire.sync_restrict::shared::cluster.cluster;",
      r, IN(r, in.a));
  ACCESS("{ .reg .u64 a; cvta.to.shared.u64 a, %1; ld.shared.u32 %0, [a]; }", r, GENERIC_SHARED);
  ACCESS("{ .reg .u64 a; cvta.shared.u64 a, %1; ld.u32 %0, [a+4]; }", r, WIDE_SHARED);
  ACCESS("{ .reg .u64 a; cvta.to.global.u64 a, %1; cvta.global.u64 a, a; ld.u32 %0, [a]; }", r, GENERIC);
  ACCESS("{ .reg .u32 a; mapa.shared::cluster.u32 a, %1, 0; ld.shared::cluster.u32 %0, [a]; }", r, SHARED);
  ACCESS("getctarank.shared::cluster.u32 %0, %1;", r, SHARED);
  SPACES(global_cell(), );
  SPACES(shared_cell(), );
  SPACES(&own, volatile int own = 0);
  FORM("{ .reg .pred p; isspacep.const p, %1; selp.u32 %0, 1, 0, p; }", r, "l"(&constant_cell));
  ACCESS(
      "{ .reg .b64 c; createpolicy.fractional.L2::evict_last.b64 c, 0.5; ld.global.L2::cache_hint.u32 %0, [%1], c; }",
      r, GLOBAL);
  ACCESS(
      "{ .reg .b64 c; createpolicy.range.L2::evict_first.b64 c, [%1], 16, 16; st.global.L2::cache_hint.u32 [%1], %2, "
      "c; }",
      r, GLOBAL);
  ACCESS("prefetch.global.L2 [%1]; prefetch.L1 [%1]; prefetchu.L1 [%1]; prefetch.global.L2::evict_last [%1];", r,
         GLOBAL);
  ACCESS(
      "st.u32 [%1], %2; membar.cta; membar.gl; membar.sys; fence.sc.gpu; fence.acq_rel.cta; fence.cluster; ld.u32 %0, "
      "[%1];",
      r, GENERIC);
  ACCESS("st.u32 [%1], %2; fence.proxy.alias; fence.proxy.async; fence.mbarrier_init.release.cluster; ld.u32 %0, [%1];",
         r, GENERIC);
}

#define ATOM(name, kind) ACCESS("atom" name " %0, [%1], %2;", kind, GENERIC)
#define RED(name, kind) ACCESS("red" name " [%1], %2;", kind, GENERIC)

FORMS integer_atomics(operands in, record out) {
  SIGNS(ATOM, ".add", 32, r);
  ATOM(".add.u64", l);
  SIGNS(ATOM, ".min", 32, r);
  SIGNS(ATOM, ".max", 32, r);
  SIGNS(ATOM, ".min", 64, l);
  SIGNS(ATOM, ".max", 64, l);
  ATOM(".inc.u32", r);
  ATOM(".dec.u32", r);
  ATOM(".and.b32", r);
  ATOM(".or.b64", l);
  ATOM(".xor.b32", r);
  ATOM(".exch.b32", r);
  ATOM(".exch.b64", l);
  ATOM(".relaxed.cta.add.u32", r);
  ATOM(".add.acq_rel.sys.u32", r);
  ATOM(".release.cluster.xor.b64", l);
  ACCESS("atom.shared.max.s32 %0, [%1+8], %2;", r, SHARED);
  ACCESS("atom.global.add.u32 _, [%1], 1;", r, GLOBAL);
  ACCESS("atom.cas.b16 %0, [%1], %2, %3;", h, GENERIC);
  ACCESS("atom.acquire.gpu.cas.b32 %0, [%1], %2, %3;", r, GENERIC);
  ACCESS("atom.shared.cas.b64 %0, [%1], %2, %3;", l, SHARED);
  ACCESS(
      "{ .reg .b128 a, b; mov.b128 a, {%2, %3}; mov.b128 b, {%3, %2}; atom.cas.b128 a, [%1], a, b; mov.b128 {%0, _}, "
      "a; }",
      l, GENERIC);
  ACCESS("{ .reg .b128 a; mov.b128 a, {%3, %2}; atom.exch.b128 a, [%1], a; mov.b128 {_, %0}, a; }", l, GENERIC);
  RED(".add.u32", r);
  RED(".release.gpu.min.s64", l);
  RED(".inc.u32", r);
  RED(".relaxed.sys.or.b32", r);
}

FORMS single_atomics(operands in, record out) {
  ACCESS("atom.global.add.f32 %0, [%1], %2;", f, GLOBAL);
  ACCESS("atom.shared.add.f32 %0, [%1], %2;", f, SHARED);
  RED(".add.f32", f);
  ACCESS("{ .reg .f32 a; atom.global.add.v2.f32 {%0, a}, [%1], {%2, %3}; }", f, GLOBAL);
  ACCESS("red.global.add.v4.f32 [%1], {%2, %3, %3, %2};", f, GLOBAL);
}

FORMS double_atomics(operands in, record out) {
  ATOM(".add.f64", d);
  RED(".add.f64", d);
}

FORMS half_atomics(operands in, record out) {
  ATOM(".add.noftz.f16", h);
  ATOM(".add.noftz.f16x2", r);
  ATOM(".add.noftz.bf16", h);
  RED(".add.noftz.bf16x2", r);
  ACCESS("atom.shared.add.noftz.f16 %0, [%1+2], %2;", h, SHARED);
  ACCESS("{ .reg .b16 a; atom.global.min.noftz.v2.f16 {%0, a}, [%1], {%2, %3}; }", h, GLOBAL);
  ACCESS("red.global.max.noftz.v2.bf16x2 [%1], {%2, %3};", r, GLOBAL);
}

int main(int argc, char**) {
  print_forms<loads, stores, addresses_and_hints, integer_atomics>(integer_cases(), argc > 1);
  print_forms<single_atomics>(float_cases(8, 23), argc > 1);
  // The GPU's atomic sum of doubles passes a NaN on in its own way.
  std::vector<operands> numbers = float_cases(11, 52);
  std::erase_if(numbers, [](operands in) { return is_double_nan(in.a) || is_double_nan(in.b); });
  print_forms<double_atomics>(numbers, argc > 1);
  print_forms<half_atomics>(paired_cases(5, 10), argc > 1);
}
