// PTX's warp instructions, its barriers that reduce, and its special registers.
#include "ptx_forms.cuh"

__device__ unsigned own_half() { return threadIdx.x % 32 < 16 ? 0xffff : 0xffff0000; }

#define SHUFFLE(mode, limits)                                                                                       \
  FORM("{ .reg .pred p; shfl.sync." mode ".b32 %0|p, %1, %2, " limits ", -1; @p not.b32 %0, %0; }", r, IN(r, in.a), \
       IN(r, in.b), IN(r, in.c))

FORMS shuffles(operands in, record out) {
  SHUFFLE("up", "0");
  SHUFFLE("down", "31");
  SHUFFLE("bfly", "31");
  SHUFFLE("idx", "31");
  SHUFFLE("up", "0x1800");
  SHUFFLE("down", "0x181f");
  SHUFFLE("bfly", "0x101f");
  SHUFFLE("idx", "0x1c1f");
  SHUFFLE("up", "%3");
  SHUFFLE("down", "%3");
  SHUFFLE("bfly", "%3");
  SHUFFLE("idx", "%3");
  FORM("shfl.sync.bfly.b32 %0, %1, 5, 31, %2;", f, IN(f, in.a), "r"(own_half()));
}

/// The first operand is often the same throughout a warp, and then so is this.
#define VOTE(text) FORM("{ .reg .pred p, q; setp.lt.s32 p, %1, 0; " text " }", r, IN(r, in.a), "r"(own_half()))
#define REDUCE(name, ...) FORM(name " %0, %1, %2;", r, IN(r, in.b), "r"(own_half()))

FORMS votes(operands in, record out) {
  VOTE("vote.sync.ballot.b32 %0, p, -1;");
  VOTE("vote.ballot.sync.b32 %0, !p, %2;");
  VOTE("vote.sync.all.pred q, p, %2; selp.u32 %0, 1, 0, q;");
  VOTE("vote.sync.any.pred q, !p, %2; selp.u32 %0, 1, 0, q;");
  VOTE("vote.sync.uni.pred q, p, %2; selp.u32 %0, 1, 0, q;");
  VOTE("match.any.sync.b32 %0, %1, -1;");
  VOTE("match.all.sync.b32 %0|q, %1, %2; @q add.u32 %0, %0, 2;");
  FORM("match.any.sync.b64 %0, %1, -1;", r, IN(l, in.c));
  FORM("match.all.sync.b64 %0, %1, %2;", r, IN(l, in.a), "r"(own_half()));
  SIGNS(REDUCE, "redux.sync.add", 32, );
  SIGNS(REDUCE, "redux.sync.min", 32, );
  SIGNS(REDUCE, "redux.sync.max", 32, );
  REDUCE("redux.sync.and.b32");
  REDUCE("redux.sync.or.b32");
  REDUCE("redux.sync.xor.b32");
  VOTE("elect.sync %0|q, -1; @q add.u32 %0, %0, 100;");
  VOTE("elect.sync _|q, %2; selp.u32 %0, 1, 0, q;");
  VOTE("bar.warp.sync -1; activemask.b32 %0;");
}

FORMS reducing_barriers(operands in, record out) {
  VOTE("bar.red.popc.u32 %0, 0, p;");
  VOTE("barrier.cta.red.popc.aligned.u32 %0, 1, 64, !p;");
  VOTE("bar.red.and.pred q, 0, !p; selp.u32 %0, 1, 0, q;");
  VOTE("barrier.red.or.pred q, 2, p; selp.u32 %0, 1, 0, q;");
  FORM("{ .reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, %2, 32, p; }", r, IN(r, in.b),
       "r"(3 + threadIdx.x / 32));
}

#define SPECIAL(name) CASE(name, r, asm volatile("mov.u32 %0, %%" name ";" : "=r"(result)))
#define AXES(name)    \
  SPECIAL(name ".x"); \
  SPECIAL(name ".y"); \
  SPECIAL(name ".z")
#define ADVANCES(name)                                                                                                \
  CASE(name " does not go back", r, u64 before, after;                                                                \
       asm volatile("mov.u64 %0, %%" name "; nanosleep.u32 10; mov.u64 %1, %%" name ";" : "=l"(before), "=l"(after)); \
       result = after >= before && after != 0)
#define BELOW(name, limit)                                                         \
  CASE(name " is below " limit, r,                                                 \
       asm volatile("{ .reg .u32 a, b; mov.u32 a, %%" name "; mov.u32 b, %%" limit \
                    "; set.lt.u32.u32 %0, a, b; }" : "=r"(result)))

FORMS special_registers(operands in, record out) {
  AXES("tid");
  AXES("ntid");
  AXES("ctaid");
  AXES("nctaid");
  AXES("clusterid");
  AXES("nclusterid");
  AXES("cluster_ctaid");
  AXES("cluster_nctaid");
  SPECIAL("cluster_ctarank");
  SPECIAL("cluster_nctarank");
  SPECIAL("laneid");
  SPECIAL("lanemask_eq");
  SPECIAL("lanemask_lt");
  SPECIAL("lanemask_le");
  SPECIAL("lanemask_gt");
  SPECIAL("lanemask_ge");
  SPECIAL("nwarpid");
  SPECIAL("dynamic_smem_size");
  CASE("is_explicit_cluster", r,
       asm volatile("{ .reg .pred p; mov.pred p, %%is_explicit_cluster; selp.u32 %0, 1, 0, p; }" : "=r"(result)));
  BELOW("warpid", "nwarpid");
  BELOW("smid", "nsmid");
  ADVANCES("clock64");
  ADVANCES("globaltimer");
}

int main(int argc, char**) {
  print_forms<shuffles, votes, reducing_barriers, special_registers>(integer_cases(), argc > 1);
}
