#include "distinct_buffers.hpp"

#include "finish/atomics.hpp"

namespace lockstep::compiler {
namespace {

constexpr unsigned shared_memory = 64;

/// The word of the kernel's arguments that points into the access's buffer, or else `shared_memory`.
std::optional<unsigned> buffer_of(const Instruction& access) {
  const Value* const address = getLoadStorePointerOperand(&access);
  if (address == nullptr || access.isVolatile()) return std::nullopt;
  if (is_in_shared_memory(address)) return shared_memory;
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  const auto* const given = dyn_cast<LoadInst>(objects[0]);
  if (objects.size() != 1 || given == nullptr || !reads_arguments(*given)) return std::nullopt;
  APInt offset(64, 0);
  given->getPointerOperand()->stripAndAccumulateInBoundsConstantOffsets(access.getDataLayout(), offset);
  const uint64_t place = offset.getZExtValue();
  return place % 8 == 0 && place / 8 < shared_memory ? std::optional(static_cast<unsigned>(place / 8)) : std::nullopt;
}

/// Empty unless the loop keeps storing to one place, and nothing but plain accesses could see that.
SmallSetVector<unsigned, 8> buffers_beside_a_sum(const Loop& loop) {
  SmallSetVector<unsigned, 8> buffers;
  bool has_sum = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& each : *block) {
      if (!each.mayReadOrWriteMemory() || reads_arguments(each)) continue;
      const Value* const address = getLoadStorePointerOperand(&each);
      if (address != nullptr && isa<AllocaInst>(getUnderlyingObject(address))) continue;
      const std::optional<unsigned> buffer = buffer_of(each);
      if (!buffer) return {};
      buffers.insert(*buffer);
      has_sum |= isa<StoreInst>(each) && loop.isLoopInvariant(address);
    }
  }
  return has_sum ? buffers : SmallSetVector<unsigned, 8>();
}

}  // namespace

uint64_t keep_sums_in_registers(Function& thread, const pipelines& run) {
  MDBuilder nodes(thread.getContext());
  MDNode* const domain = nodes.createAnonymousAliasScopeDomain();
  std::map<unsigned, Metadata*> scopes;
  const DominatorTree dominators(thread);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    for (const unsigned buffer : buffers_beside_a_sum(*loop)) {
      if (!scopes.contains(buffer)) scopes[buffer] = nodes.createAnonymousAliasScope(domain);
    }
  }
  if (scopes.empty()) return 0;

  uint64_t words = 0;
  for (Instruction& each : instructions(thread)) {
    const std::optional<unsigned> own = buffer_of(each);
    if (!own || !scopes.contains(*own)) continue;
    SmallVector<Metadata*> others;
    for (const auto& [buffer, scope] : scopes) {
      if (buffer != *own) others.push_back(scope);
    }
    each.setMetadata(LLVMContext::MD_alias_scope, MDNode::get(thread.getContext(), scopes[*own]));
    each.setMetadata(LLVMContext::MD_noalias, MDNode::get(thread.getContext(), others));
    words |= *own != shared_memory ? uint64_t{1} << *own : 0;
  }
  run(thread, "loop-mssa(loop-rotate,licm),instsimplify,adce,loop-simplify,lcssa");
  return popcount(words) > 1 ? words : 0;
}

}  // namespace lockstep::compiler
