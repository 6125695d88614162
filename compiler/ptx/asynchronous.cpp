// Barriers in memory, and asynchronous copies. A copy in bulk is made at once; any other lands at its wait.
#include <lockstep/cpu/compiled/primitives.hpp>

#include "ptx/ordering.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// Takes `arrivals` from the pending count and `drops` from the expected one, and adds `bytes` to the transaction
/// count. A null is zero. Returns the state before.
Value* update_mbarrier(emitter& e, Value* barrier, Value* arrivals, Value* drops, Value* bytes) {
  const auto or_zero = [&](Value* count) { return count == nullptr ? e.getInt32(0) : count; };
  return e.body("mbarrier_update", e.getInt64Ty(), {barrier, or_zero(arrivals), or_zero(drops), or_zero(bytes)});
}

void complete_bytes(emitter& e, Value* barrier, Value* bytes) {
  update_mbarrier(e, barrier, nullptr, nullptr, e.CreateNeg(bytes));
}

void arrive_at_mbarrier(emitter& e) {
  Value* const bytes = e.has("expect_tx") ? e.read(2, b32) : nullptr;
  Value* const count = bytes == nullptr && e.operand_count() == 3 ? e.read(2, b32) : e.getInt32(1);
  e.write(update_mbarrier(e, e.address(1), count, e.has("arrive_drop") ? count : nullptr, bytes));
}

void test_mbarrier(emitter& e) {
  Value* const parity = e.has("parity") ? e.read(2, b32) : e.body("mbarrier_parity", e.getInt32Ty(), e.read(2, b64));
  e.write(e.CreateIsNotNull(e.body("mbarrier_test", e.getInt32Ty(), {e.address(1), parity})));
}

Value* rank_in_block(emitter& e) {
  const auto index = [&](unsigned number) { return e.primitive("index", e.getInt32Ty(), e.getInt32(number)); };
  Value* rank = index(detail::cpu::thread_index + 2);
  for (const unsigned axis : {1, 0})
    rank = e.CreateAdd(e.CreateMul(rank, index(detail::cpu::block_extent + axis)),
                       index(detail::cpu::thread_index + axis));
  return rank;
}

void commit_copies(emitter& e) { e.primitive("commit_copies", e.getVoidTy(), rank_in_block(e)); }

void await_copies(emitter& e) {
  if (e.has("wait_all")) commit_copies(e);
  e.primitive("await_copies", e.getVoidTy(), {rank_in_block(e), e.has("wait_all") ? e.getInt32(0) : e.read(0, b32)});
}

/// Without `.noinc` it raises the pending count first, so only its release is left.
void arrive_after_copies(emitter& e) {
  e.primitive("attach_copies", e.getVoidTy(), {rank_in_block(e), e.address(0)});
  update_mbarrier(e, e.address(0), e.getInt32(e.has("noinc") ? 1 : 0), nullptr, nullptr);
}

/// A fourth operand is how many bytes the source has, or a predicate that says it has none. The rest are zeros.
void copy_to_shared(emitter& e) {
  Value *const to = e.address(0, true), *const from = e.address(1, false), *const size = e.read(2, b32);
  const auto* const known = dyn_cast<ConstantInt>(size);
  if (known != nullptr && !is_contained({4U, 8U, 16U}, known->getZExtValue())) e.refuse("it copies 4, 8 or 16 bytes");
  Value* copied = size;
  if (e.operand_count() > (e.has("L2::cache_hint") ? 4U : 3U)) {
    copied = e.is_predicate(3) ? e.CreateSelect(e.read(3, pred), e.getInt32(0), size)
                               : e.extreme(false, e.read(3, b32), size, false);
  }
  e.primitive("begin_copy", e.getVoidTy(), {rank_in_block(e), to, from, size, e.CreateSub(size, copied)});
}

void reduce_in_bulk(emitter& e, Value* to, Value* from, Value* size) {
  const Align element(e.type().bits / 8);
  e.repeat(size, e.type().bits / 8, [&](Value* offset) {
    Value* const value =
        e.CreateAlignedLoad(e.type().in(e.getContext()), e.CreateGEP(e.getInt8Ty(), from, offset), element);
    Value* const target = e.CreateGEP(e.getInt8Ty(), to, offset);
    if (e.type() == f32) {
      e.body("add_keeping_subnormals", e.getVoidTy(), {target, value});
    } else {
      update_atomically(e, target, value, element, AtomicOrdering::Monotonic);
    }
  });
}

void copy_in_bulk(emitter& e) {
  const bool to_global = e.has("bulk_group");
  Value *const to = e.address(0, !to_global), *const from = e.address(1, to_global);
  Value* const size = e.read(2, b32);
  if (e.has("reduce")) {
    reduce_in_bulk(e, to, from, size);
  } else {
    e.CreateMemCpy(to, Align(16), from, Align(16), size);
  }
  if (!to_global) complete_bytes(e, e.address(3, true), size);
}

void already_done(emitter& /*e*/) {}

}  // namespace

form_list asynchronous_forms() {
  return {
      {"mbarrier.init.SHARED?.b64",
       {2},
       [](emitter& e) { e.body("mbarrier_init", e.getVoidTy(), {e.address(0), e.read(1, b32)}); }},
      {"mbarrier.inval.SHARED?.b64", {1}, [](emitter& e) { e.address(0); }},
      {"mbarrier.expect_tx.relaxed?.cta|cluster?.SHARED?.b64",
       {2},
       [](emitter& e) { update_mbarrier(e, e.address(0), nullptr, nullptr, e.read(1, b32)); }},
      {"mbarrier.complete_tx.relaxed?.cta|cluster?.SHARED?.b64",
       {2},
       [](emitter& e) { complete_bytes(e, e.address(0), e.read(1, b32)); }},
      {"mbarrier.arrive|arrive_drop.expect_tx|noComplete?.release|relaxed?.cta|cluster?.SHARED?.b64",
       {2, 3},
       arrive_at_mbarrier},
      {"mbarrier.test_wait.parity?.acquire|relaxed?.cta|cluster?.SHARED?.b64", {3}, test_mbarrier},
      {"mbarrier.try_wait.parity?.acquire|relaxed?.cta|cluster?.SHARED?.b64", {3, 4}, test_mbarrier},
      {"mbarrier.pending_count.b64",
       {2},
       [](emitter& e) { e.write(e.body("mbarrier_pending", e.getInt32Ty(), e.read(1))); }},

      {"cp.async.ca|cg.shared|shared::cta.global.L2::cache_hint?.FETCH_SIZE?", {3, 5}, copy_to_shared},
      {"cp.async.mbarrier.arrive.noinc?.SHARED?.b64", {1}, arrive_after_copies},
      {"cp.async.commit_group", {0}, commit_copies},
      {"cp.async.wait_all", {0}, await_copies},
      {"cp.async.wait_group", {1}, await_copies},
      {"cp.async.bulk.commit_group", {0}, already_done},
      {"cp.async.bulk.wait_group.read?", {1}, already_done},
      {"cp.async.bulk.prefetch.L2.global.L2::cache_hint?", {2, 3}, already_done},
      {"cp.async.bulk.SHARED.global.mbarrier::complete_tx::bytes.L2::cache_hint?", {4, 5}, copy_in_bulk},
      {"cp.async.bulk.global.shared::cta.bulk_group.L2::cache_hint?", {3, 4}, copy_in_bulk},
      {"cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint?.REDUCTION.b32|b64|WORDS",
       {3, 4},
       copy_in_bulk},
      {"cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint?.add.FLOAT", {3, 4}, copy_in_bulk},
      {"cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint?.add|min|max.noftz?.f16|bf16",
       {3, 4},
       copy_in_bulk},
  };
}

}  // namespace lockstep::compiler::ptx
