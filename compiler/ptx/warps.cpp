// What the lanes of a warp do together.
#include <lockstep/cpu/compiled/primitives.hpp>

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

Value* ballot_of(emitter& e, Value* mask, Value* vote) {
  return e.primitive("ballot", e.getInt32Ty(), {mask, e.resize(vote, 32)});
}

/// The fourth operand has the bound in its low byte, and in the next which bits of a lane's number name its segment.
void shuffle_lanes(emitter& e) {
  Value* const lane = e.primitive("lane", e.getInt32Ty());
  Value *const step = e.CreateAnd(e.read(2), 31), *const limits = e.read(3);
  Value* const segment = e.CreateAnd(e.CreateLShr(limits, 8), 31);
  const auto in_own_segment = [&](Value* place) {
    return e.CreateOr(e.CreateAnd(lane, segment), e.CreateAnd(place, e.CreateXor(segment, 31)));
  };
  Value* const source =
      e.has("idx") ? in_own_segment(step)
                   : e.CreateBinOp(e.choose({{"up", Instruction::Sub}, {"down", Instruction::Add}}, Instruction::Xor),
                                   lane, step);
  Value* const in_range =
      e.CreateICmp(e.has("up") ? CmpInst::ICMP_SGE : CmpInst::ICMP_SLE, source, in_own_segment(limits));
  e.write(e.primitive("shuffle", e.getInt32Ty(), {e.read(4), e.read(1), e.CreateSelect(in_range, source, lane)}));
  e.write_second(in_range);
}

void vote_in_warp(emitter& e) {
  Value *const vote = e.read(1, pred), *const mask = e.read(2, b32);
  Value* const lanes = ballot_of(e, mask, e.has("all") ? e.CreateNot(vote) : vote);
  if (e.has("ballot")) return e.write(lanes);
  if (e.has("any")) return e.write(e.CreateIsNotNull(lanes));
  if (e.has("all")) return e.write(e.CreateIsNull(lanes));
  e.write(e.CreateOr(e.CreateIsNull(lanes), e.CreateIsNull(ballot_of(e, mask, e.CreateNot(vote)))));
}

void match_in_warp(emitter& e) {
  Value* const mask = e.read(2, b32);
  Value* const peers = e.primitive("match", e.getInt32Ty(), {mask, e.resize(e.read(1), 64)});
  if (e.has("any")) return e.write(peers);
  Value* const agree = e.CreateICmpEQ(peers, ballot_of(e, mask, e.getTrue()));
  e.write(e.CreateSelect(agree, peers, e.getInt32(0)));
  e.write_second(agree);
}

void reduce_in_warp(emitter& e) {
  using enum detail::cpu::reduction;
  const bool is_signed = e.type().is_signed();
  const auto how = e.choose({{"min", is_signed ? signed_min : unsigned_min},
                             {"max", is_signed ? signed_max : unsigned_max},
                             {"and", all},
                             {"or", any},
                             {"xor", parity}},
                            add);
  e.write(e.primitive("reduce", e.getInt32Ty(), {e.read(2), e.read(1), e.getInt32(static_cast<unsigned>(how))}));
}

void elect_lane(emitter& e) {
  Value* const leader =
      e.CreateBinaryIntrinsic(Intrinsic::cttz, ballot_of(e, e.read(1, b32), e.getTrue()), e.getFalse());
  e.write(leader);
  e.write_second(e.CreateICmpEQ(leader, e.primitive("lane", e.getInt32Ty())));
}

}  // namespace

form_list warp_forms() {
  return {
      {"shfl.sync.up|down|bfly|idx.b32", {5}, shuffle_lanes},
      {"vote.sync.all|any|uni.pred", {3}, vote_in_warp},
      {"vote.sync.ballot.b32", {3}, vote_in_warp},
      {"match.sync.any|all.b32|b64", {3}, match_in_warp},
      {"redux.sync.add|min|max.WORD", {3}, reduce_in_warp},
      {"redux.sync.LOGIC.b32", {3}, reduce_in_warp},
      {"elect.sync", {2}, elect_lane},
      {"activemask.b32", {1}, [](emitter& e) { e.write(e.primitive("active_mask", e.getInt32Ty())); }},
      {"bar.warp.sync", {1}, [](emitter& e) { e.primitive("sync_warp", e.getVoidTy(), e.read(0, b32)); }},
  };
}

}  // namespace lockstep::compiler::ptx
