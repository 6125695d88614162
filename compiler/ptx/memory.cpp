// Loads, stores, and hints to the caches.
#include "ptx/ordering.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// Programs put a flag and its value in one vector, and count on seeing both or neither, as they do on a GPU. So a
/// vector that another thread may be changing is one access.
struct access_plan {
  unsigned length, element_bytes;
  bool is_volatile;
  AtomicOrdering ordering;

  explicit access_plan(const emitter& e)
      : length(e.vector_length()),
        element_bytes(e.type().bits / 8),
        is_volatile(e.has("volatile") || e.has("mmio") || e.has("cv") || e.has("wt") || (e.has("cg") && !e.has("nc"))),
        // x86 would split a volatile access of 16 bytes.
        ordering(ordering_of(e, is_volatile && bytes() == 16 ? AtomicOrdering::Monotonic : AtomicOrdering::NotAtomic)) {
    if (bytes() > 16) e.refuse("a vector has at most 128 bits");
  }

  [[nodiscard]] unsigned bytes() const { return length * element_bytes; }
  [[nodiscard]] bool is_whole() const { return is_volatile || ordering != AtomicOrdering::NotAtomic; }
  [[nodiscard]] Align alignment(unsigned element) const {
    return commonAlignment(Align(bytes()), uint64_t{element} * element_bytes);
  }

  Value* element_at(emitter& e, Value* pointer, unsigned element) const {
    return element == 0 ? pointer : e.CreateConstGEP1_32(e.getInt8Ty(), pointer, element * element_bytes);
  }
};

void load_memory(emitter& e) {
  const access_plan plan(e);
  Value* const pointer = e.address(1);
  SmallVector<Value*> values;
  if (plan.is_whole()) {
    LoadInst* const whole =
        e.CreateAlignedLoad(e.getIntNTy(8 * plan.bytes()), pointer, plan.alignment(0), plan.is_volatile);
    whole->setAtomic(plan.ordering, scope_of(e));
    for (unsigned i = 0; i < plan.length; ++i) values.push_back(e.field(whole, i, e.type().bits));
  } else {
    for (unsigned i = 0; i < plan.length; ++i) {
      values.push_back(
          e.CreateAlignedLoad(e.type().in(e.getContext()), plan.element_at(e, pointer, i), plan.alignment(i)));
    }
  }
  e.write_vector(values, e.type().is_signed());
}

void store_memory(emitter& e) {
  const access_plan plan(e);
  Value* const pointer = e.address(0);
  const SmallVector<Value*> values = e.read_vector(1, e.type(), plan.length);
  if (plan.is_whole()) {
    e.CreateAlignedStore(e.pack(values), pointer, plan.alignment(0), plan.is_volatile)
        ->setAtomic(plan.ordering, scope_of(e));
    return;
  }
  for (unsigned i = 0; i < plan.length; ++i)
    e.CreateAlignedStore(values[i], plan.element_at(e, pointer, i), plan.alignment(i));
}

/// Only checks its address.
void hint_cache(emitter& e) { e.address(0); }

}  // namespace

form_list memory_forms() {
  return {
      {"ld.weak?.SPACE?.ca|cg|cs|lu|cv?.EVICT_L1?.L2::cache_hint?.FETCH_SIZE?.v2|v4?.STORED", {2, 3}, load_memory},
      {"ld.global.nc.ca|cg|cs?.EVICT_L1?.L2::cache_hint?.FETCH_SIZE?.v2|v4?.STORED", {2, 3}, load_memory},
      {"ld.volatile.SPACE?.FETCH_SIZE?.v2|v4?.STORED", {2}, load_memory},
      {"ld.relaxed|acquire.SCOPE.mmio?.SPACE?.EVICT_L1?.L2::cache_hint?.FETCH_SIZE?.v2|v4?.STORED",
       {2, 3},
       load_memory},
      {"ldu.global?.v2|v4?.STORED", {2}, load_memory},
      {"st.weak?.SPACE?.wb|cg|cs|wt?.EVICT_L1?.L2::cache_hint?.v2|v4?.STORED", {2, 3}, store_memory},
      {"st.volatile.SPACE?.v2|v4?.STORED", {2}, store_memory},
      {"st.relaxed|release.SCOPE.mmio?.SPACE?.EVICT_L1?.L2::cache_hint?.v2|v4?.STORED", {2, 3}, store_memory},
      {"prefetch.SPACE?.L1|L2|EVICT_L2|tensormap", {1}, hint_cache},
      {"prefetchu.L1", {1}, hint_cache},
      {"applypriority.global?.L2::evict_normal", {2}, hint_cache},
      {"discard.global?.L2", {2}, hint_cache},
  };
}

}  // namespace lockstep::compiler::ptx
