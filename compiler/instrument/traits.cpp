#include "instrument/traits.hpp"

#include "finish/atomics.hpp"
#include "programs/abi.hpp"

namespace lockstep::compiler {
namespace {

namespace trait = detail::cpu::trait;

bool is_tested(const Value& value, unsigned steps = 4) {
  return steps != 0 && any_of(value.users(), [&](const User* user) {
           const auto& next = *cast<Instruction>(user);
           return isa<ICmpInst, ReturnInst, SwitchInst, BranchInst>(next) ||
                  ((isa<CastInst, ExtractValueInst, PHINode>(next) || next.isShift() || next.isBitwiseLogicOp()) &&
                   is_tested(next, steps - 1));
         });
}

bool is_only_stored(const Value& value, unsigned steps = 4) {
  return steps != 0 && all_of(value.uses(), [&](const Use& use) {
           const User* const user = use.getUser();
           if (isa<StoreInst>(user)) return use.getOperandNo() == 0;
           const bool passes =
               isa<BitCastInst, PHINode, InsertValueInst>(user) || (isa<SelectInst>(user) && use.getOperandNo() != 0);
           return passes && is_only_stored(*user, steps - 1);
         });
}

/// CUDA's own atomic functions all become the same instructions, so only the calls that they came from tell them apart.
unsigned traits_of_call(const DILocation* place) {
  unsigned traits = 0;
  for (; place != nullptr; place = place->getInlinedAt()) {
    if (!place->getFilename().ends_with("lockstep/cpu/atomic.hpp")) continue;
    traits |= trait::unordered;
    if (place->getScope()->getSubprogram()->getName().contains("_block")) traits |= trait::for_block;
  }
  return traits;
}

unsigned traits_of_atomic(const Instruction& atomic) {
  unsigned traits = traits_of_call(atomic.getDebugLoc());
  if (is_for_block(getAtomicSyncScopeID(&atomic).value_or(SyncScope::System), atomic.getContext()))
    traits |= trait::for_block;
  const auto* const compare = dyn_cast<AtomicCmpXchgInst>(&atomic);
  const auto* const update = dyn_cast<AtomicRMWInst>(&atomic);
  const bool swaps = compare != nullptr || (update != nullptr && update->getOperation() == AtomicRMWInst::Xchg);
  if ((traits & trait::unordered) != 0 && swaps && isa<Constant>(atomic.getOperand(1)) && !atomic.use_empty())
    traits |= trait::may_lock;
  return traits | (compare != nullptr ? trait::compares : 0);
}

}  // namespace

access_traits::access_traits(Function& function)
    : dominators_(function),
      loops_(dominators_),
      assumptions_(function),
      demanded_(function, assumptions_, dominators_) {
  DenseMap<const Value*, SmallVector<const Value*>> stored_in;
  for (const Instruction& each : instructions(function)) {
    StringRef name = callee_name(&each);
    if (name.consume_front("lockstep_device_") &&
        is_contained<std::initializer_list<StringRef>>({"shuffle", "ballot", "match", "reduce"}, name))
      exchanged_.insert(each.getOperand(1));
    if (isa<LoadInst>(each) && each.isVolatile() && decides_a_loop(each, loops_)) polled_.insert(each.getOperand(0));
    if (isa<AtomicCmpXchgInst>(each) && !isa<Constant>(each.getOperand(1))) swapped_.insert(each.getOperand(0));
    if (isa<StoreInst>(each)) stored_in[getUnderlyingObject(each.getOperand(1))].push_back(each.getOperand(0));
    if (const auto* const copy = dyn_cast<MemTransferInst>(&each))
      stored_in[getUnderlyingObject(copy->getRawDest())].push_back(copy);
  }
  for (size_t next = 0; next < exchanged_.size(); ++next) {
    const auto* const each = dyn_cast<Instruction>(exchanged_[next]);
    if (each == nullptr) continue;
    exchanged_.insert(each->value_op_begin(), each->value_op_end());
    if (isa<AllocaInst>(each)) exchanged_.insert(stored_in[each].begin(), stored_in[each].end());
  }
}

unsigned access_traits::of(const memory_access& access) const {
  const Instruction& at = *access.at;
  unsigned traits = at.isAtomic() ? traits_of_atomic(at) : 0;
  if (!access.writes && exchanged_.contains(&at)) traits |= trait::feeds_warp;
  if (!access.writes && isa<MemTransferInst>(at)) traits |= trait::only_copied;
  if (isa<LoadInst>(at) && swapped_.contains(access.address->get())) traits |= trait::guesses;
  if (access.is_plain() || at.getType()->isVoidTy()) return traits;
  // A wait may look once before its loop.
  if (decides_a_loop(at, loops_) || (isa<LoadInst>(at) && polled_.contains(access.address->get())))
    traits |= trait::polls;
  return traits | (is_tested(at) ? trait::tests : 0);
}

uint64_t access_traits::unused_bytes(const memory_access& access, bool is_piece) {
  const auto* const size = dyn_cast<ConstantInt>(access.bytes);
  if (size == nullptr || size->getZExtValue() > 64 || size->isZero()) return 0;
  const auto bytes = static_cast<unsigned>(size->getZExtValue());
  if (!isa<LoadInst>(access.at) || (is_piece && is_only_stored(*access.at))) return maskTrailingOnes<uint64_t>(bytes);
  if (!access.at->getType()->isIntegerTy(8 * bytes)) return 0;
  const APInt bits = demanded_.getDemandedBits(access.at);
  uint64_t unused = 0;
  for (unsigned byte = 0; byte < bytes; ++byte) unused |= uint64_t{bits.extractBits(8, 8 * byte).isZero()} << byte;
  return unused;
}

bool is_for_block(SyncScope::ID scope, LLVMContext& context) {
  return scope == SyncScope::SingleThread || scope == context.getOrInsertSyncScopeID("block");
}

bool only_keeps_other_fields(const memory_access& access) {
  using namespace PatternMatch;
  const auto stores_back = [&](const Value* value) {
    return value->hasOneUse() &&
           match(*value->user_begin(), m_Store(m_Specific(value), m_Specific(access.address->get())));
  };
  if (!isa<LoadInst>(access.at) || !access.at->hasOneUse()) return false;
  const User* const cleared = *access.at->user_begin();
  const APInt* kept = nullptr;
  return match(cleared, m_And(m_Value(), m_APInt(kept))) && (~*kept).isShiftedMask() && cleared->hasOneUse() &&
         (stores_back(cleared) ||
          (match(*cleared->user_begin(), m_Or(m_Value(), m_Value())) && stores_back(*cleared->user_begin())));
}

}  // namespace lockstep::compiler
