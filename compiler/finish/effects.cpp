#include "finish/effects.hpp"

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

bool is_threads_own(const Value* address) {
  const Value* const object = getUnderlyingObject(address, 0);
  const auto* const given = dyn_cast<Argument>(object);
  return isa<AllocaInst>(object) || (given != nullptr && has_mark(given->getParent(), mark::kernel));
}

effects plain_effects_of(const Instruction& each) {
  if (const auto* const bytes = dyn_cast<MemIntrinsic>(&each)) {
    const auto* const copy = dyn_cast<MemTransferInst>(bytes);
    return (copy != nullptr && !is_threads_own(copy->getRawSource()) ? plain_read : 0) |
           (is_threads_own(bytes->getRawDest()) ? 0 : plain_write);
  }
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(each))
    return is_threads_own(each.getOperand(0)) ? 0 : plain_read | plain_write;
  const Value* const address = getLoadStorePointerOperand(&each);
  if (address == nullptr || is_threads_own(address)) return 0;
  return isa<LoadInst>(each) ? plain_read : plain_write;
}

/// An atomic that reads may be a poll. Not so a comparison that is tried again with what it found: in step, all of a
/// warp's but one would fail in each turn.
bool is_ordered_access(const Instruction& each) {
  const bool retries = isa<AtomicCmpXchgInst>(each) && isa<PHINode>(each.getOperand(1));
  return each.isVolatile() || (each.isAtomic() && !each.use_empty() && !retries);
}

bool may_call_converging(const Instruction& each) {
  const auto* const call = dyn_cast<CallInst>(&each);
  return call != nullptr && call->isIndirectCall() && flag_of(*each.getModule(), mark::converges_by_pointer) != 0;
}

}  // namespace

effects effects_of(const Instruction& instruction, const function_set& converging) {
  if (callee_name(&instruction) == active_mask_name) return needs_point;
  if (const auto* const call = dyn_cast<CallInst>(&instruction); call != nullptr && !isa<MemIntrinsic>(call)) {
    const Function* const callee = call->getCalledFunction();
    if (converging.contains(callee) || may_call_converging(instruction))
      return plain_read | plain_write | ordered_effects;
    return callee == nullptr || !callee->isDeclaration() ? plain_read | plain_write : 0;
  }
  const effects plain = plain_effects_of(instruction);
  if (!is_ordered_access(instruction)) return plain;
  return ((plain & plain_read) != 0 ? ordered_read : 0) | ((plain & plain_write) != 0 ? ordered_write : 0);
}

effects effects_of(ArrayRef<BasicBlock*> blocks, const function_set& converging) {
  effects all = 0;
  for (const BasicBlock* block : blocks) {
    for (const Instruction& each : *block) all |= effects_of(each, converging);
  }
  return all;
}

bool conflict(effects earlier, effects later) {
  const auto overwrites = [](effects one, effects other) {
    return ((one & ordered_write) != 0 && (other & ~needs_point) != 0) ||
           ((one & plain_write) != 0 && (other & ordered_read) != 0);
  };
  return overwrites(earlier, later) || overwrites(later, earlier);
}

bool is_shared_volatile(const Instruction& instruction) {
  return instruction.isVolatile() && plain_effects_of(instruction) != 0;
}

bool needs_a_fiber(const Instruction& instruction) {
  if (is_shared_volatile(instruction) || isa<FenceInst>(instruction) ||
      (instruction.isAtomic() && !instruction.use_empty()))
    return true;
  StringRef name = callee_name(&instruction);
  if (name.starts_with("lockstep_atomic_") || name.starts_with("lockstep_ptx_mbarrier")) return true;
  return name.consume_front("lockstep_device_") &&
         (name.ends_with("barrier") ||
          is_contained<std::initializer_list<StringRef>>({"sync_warp", "ballot", "shuffle", "match", "reduce",
                                                          "active_mask", "post", "operate", "result", "yield", "clock"},
                                                         name));
}

bool shows_convergence(const Function& function) {
  return any_of(instructions(function), [](const Instruction& each) {
    return is_shared_volatile(each) || callee_name(&each) == active_mask_name || may_call_converging(each);
  });
}

}  // namespace lockstep::compiler
