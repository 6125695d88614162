// Atomics, reductions and fences.
#include "device/ptx_halves.hpp"
#include "ptx/ordering.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// Each lane is atomic by itself, as on a GPU.
Value* update_halves(emitter& e, Value* pointer, Value* value, AtomicOrdering ordering) {
  using enum detail::cpu::half_update;
  Value* const how = e.getInt32(static_cast<unsigned>(e.choose({{"min", least}, {"max", greatest}}, sum)));
  Value* const is_bfloat = e.getInt32(e.type().kind == data_type::family::bf16 ? 1 : 0);
  Value* const order = e.getInt32(static_cast<unsigned>(toCABI(ordering)));
  SmallVector<Value*> lanes;
  for (unsigned i = 0; i < e.type().lanes; ++i) {
    Value* const lane = e.CreateConstGEP1_32(e.getInt16Ty(), pointer, i);
    lanes.push_back(e.resize(
        e.body("update_half", e.getInt32Ty(), {lane, e.resize(e.field(value, i, 16), 32), is_bfloat, how, order}), 16));
  }
  return e.pack(lanes);
}

/// With no semantics named, these acquire: CUDA's programs build their locks from such atomics.
void read_modify_write(emitter& e) {
  const unsigned address = e.is("atom") ? 1 : 0, bytes = e.type().bits / 8, length = e.vector_length();
  Value* const pointer = e.address(address);
  SmallVector<Value*> values = e.read_vector(address + 1, e.type(), length);
  for (unsigned i = 0; i < length; ++i) {
    Value* const element = i == 0 ? pointer : e.CreateConstGEP1_32(e.getInt8Ty(), pointer, i * bytes);
    const Align alignment = commonAlignment(Align(uint64_t{length} * bytes), uint64_t{i} * bytes);
    values[i] = update_atomically(e, element, values[i], alignment, ordering_of(e, AtomicOrdering::Acquire));
  }
  if (e.is("atom") && e.at(0).kind != operand::shape::sink) e.write_vector(values);
}

void compare_and_swap(emitter& e) {
  const AtomicOrdering ordering = ordering_of(e, AtomicOrdering::Acquire);
  Value* const pair = e.CreateAtomicCmpXchg(e.address(1), e.read(2), e.read(3), Align(e.type().bits / 8), ordering,
                                            AtomicCmpXchgInst::getStrongestFailureOrdering(ordering), scope_of(e));
  e.write(e.CreateExtractValue(pair, 0));
}

void memory_fence(emitter& e) {
  e.CreateFence(
      ordering_of(e, e.is("membar") ? AtomicOrdering::SequentiallyConsistent : AtomicOrdering::AcquireRelease),
      scope_of(e));
}

/// Every proxy is the generic one here, and copies are made at once.
void proxy_fence(emitter& /*e*/) {}

}  // namespace

Value* update_atomically(emitter& e, Value* pointer, Value* value, Align alignment, AtomicOrdering ordering) {
  using enum AtomicRMWInst::BinOp;
  if (e.type().is_half()) return update_halves(e, pointer, value, ordering);
  const bool is_signed = e.type().is_signed();
  const auto operation = e.choose({{"add", e.type().is_float() ? FAdd : Add},
                                   {"min", is_signed ? Min : UMin},
                                   {"max", is_signed ? Max : UMax},
                                   {"inc", UIncWrap},
                                   {"dec", UDecWrap},
                                   {"and", And},
                                   {"or", Or},
                                   {"xor", Xor}},
                                  Xchg);
  return e.CreateAtomicRMW(operation, pointer, value, alignment, ordering, scope_of(e));
}

form_list atomic_forms() {
  return {
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.LOGIC.L2::cache_hint?.b32|b64", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.exch.L2::cache_hint?.b32|b64|b128", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.add|min|max.L2::cache_hint?.WORDS", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.inc|dec.L2::cache_hint?.u32", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.add.L2::cache_hint?.FLOAT", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.add.noftz.L2::cache_hint?.HALF|BFLOAT", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global?.add.L2::cache_hint?.v2|v4.f32", {3, 4}, read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global?.add|min|max.noftz.L2::cache_hint?.v2|v4|v8.HALF|BFLOAT",
       {3, 4},
       read_modify_write},
      {"atom.SEMANTICS?.SCOPE?.global|SHARED?.cas.BITS|b128", {4}, compare_and_swap},
      {"red.relaxed|release?.SCOPE?.global|SHARED?.LOGIC.L2::cache_hint?.b32|b64", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global|SHARED?.add|min|max.L2::cache_hint?.WORDS", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global|SHARED?.inc|dec.L2::cache_hint?.u32", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global|SHARED?.add.L2::cache_hint?.FLOAT", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global|SHARED?.add.noftz.L2::cache_hint?.HALF|BFLOAT", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global?.add.L2::cache_hint?.v2|v4.f32", {2, 3}, read_modify_write},
      {"red.relaxed|release?.SCOPE?.global?.add|min|max.noftz.L2::cache_hint?.v2|v4|v8.HALF|BFLOAT",
       {2, 3},
       read_modify_write},
      {"membar.cta|gl|sys", {0}, memory_fence},
      {"fence.sc|acq_rel|acquire|release?.SCOPE", {0}, memory_fence},
      {"fence.acquire|release.sync_restrict::shared::cta|sync_restrict::shared::cluster.cluster", {0}, memory_fence},
      {"fence.mbarrier_init.release.cluster", {0}, memory_fence},
      {"fence|membar.proxy.alias", {0}, proxy_fence},
      {"fence|membar.proxy.async.global|SHARED?", {0}, proxy_fence},
      {"fence.proxy.async::generic.acquire|release.sync_restrict::shared::cta|sync_restrict::shared::cluster.cluster",
       {0},
       proxy_fence},
      {"fence.proxy.tensormap::generic.release.SCOPE", {0}, proxy_fence},
      {"fence.proxy.tensormap::generic.acquire.SCOPE", {2}, proxy_fence},
  };
}

}  // namespace lockstep::compiler::ptx
