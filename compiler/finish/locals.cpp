#include "finish/locals.hpp"

#include <llvm/Analysis/StackLifetime.h>

namespace lockstep::compiler {
namespace {

bool may_be_read(const Value& pointer) {
  return any_of(pointer.uses(), [](const Use& use) {
    const auto& user = *cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst>(user)) return may_be_read(user);
    if (isa<StoreInst>(user)) return use.getOperandNo() != StoreInst::getPointerOperandIndex() || user.isVolatile();
    return isa<MemIntrinsic>(user) ? use.getOperandNo() != 0 : !user.isLifetimeStartOrEnd();
  });
}

/// Variables that never live at the same time share a slot.
uint64_t frame_bytes_of(const Function& function) {
  const auto size_of = [&](const AllocaInst* variable) {
    return variable->getAllocationSize(function.getParent()->getDataLayout())
        .value_or(TypeSize::getFixed(0))
        .getFixedValue();
  };
  SmallVector<const AllocaInst*> variables;
  for (const Instruction& each : function.getEntryBlock()) {
    if (isa<AllocaInst>(each) && may_be_read(each)) variables.push_back(cast<AllocaInst>(&each));
  }
  if (variables.empty()) return 0;
  stable_sort(variables, [&](const AllocaInst* a, const AllocaInst* b) { return size_of(a) > size_of(b); });
  StackLifetime lifetimes(function, variables, StackLifetime::LivenessType::May);
  lifetimes.run();

  uint64_t bytes = 0;
  std::vector<StackLifetime::LiveRange> slots;
  for (const AllocaInst* variable : variables) {
    const StackLifetime::LiveRange& range = lifetimes.getLiveRange(variable);
    if (const auto free = find_if(slots, [&](const auto& slot) { return !slot.overlaps(range); });
        free != slots.end()) {
      free->join(range);
    } else {
      slots.push_back(range);
      bytes += size_of(variable);
    }
  }
  return bytes;
}

uint64_t stack_bytes_from(const Function& function, DenseMap<const Function*, uint64_t>& known) {
  if (function.isDeclaration() || !known.try_emplace(&function, 0).second) return known.lookup(&function);
  uint64_t deepest = 0;
  for (const Instruction& each : instructions(function)) {
    const auto* const call = dyn_cast<CallBase>(&each);
    if (call != nullptr && call->getCalledFunction() != nullptr)
      deepest = std::max(deepest, stack_bytes_from(*call->getCalledFunction(), known));
  }
  return known[&function] = deepest + frame_bytes_of(function);
}

}  // namespace

uint64_t local_bytes_of(const Function& kernel) {
  DenseMap<const Function*, uint64_t> known;
  return stack_bytes_from(kernel, known);
}

}  // namespace lockstep::compiler
