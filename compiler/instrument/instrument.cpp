#include "instrument/instrument.hpp"

#include "finish/effects.hpp"
#include "instrument/bounds.hpp"
#include "instrument/traits.hpp"
#include "programs/abi.hpp"
#include "vectorize/steps.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::atomic_use;

/// Whether `next` reads on where `first` ends, as when a struct's copy has been cut into its members and its padding.
bool continues(const memory_access& first, const memory_access& next) {
  const auto* const bytes = dyn_cast<ConstantInt>(first.bytes);
  if (bytes == nullptr || !isa<ConstantInt>(next.bytes) || first.writes || next.writes || !first.is_plain() ||
      !next.is_plain() || bytes->getZExtValue() + cast<ConstantInt>(next.bytes)->getZExtValue() > 64)
    return false;
  const auto distance =
      next.address->get()->getPointerOffsetFrom(first.address->get(), first.at->getModule()->getDataLayout());
  return first.at->getParent() == next.at->getParent() && first.at->getDebugLoc() == next.at->getDebugLoc() &&
         first.alignment >= next.alignment && distance == bytes->getSExtValue();
}

struct described_access : memory_access {
  unsigned traits = 0;
  uint64_t unused_bytes = 0;
};

std::vector<described_access> describe(Function& function, ArrayRef<memory_access> accesses) {
  access_traits known(function);
  std::vector<described_access> described;
  for (const auto* next = accesses.begin(); next != accesses.end();) {
    described_access whole{*next++};
    const bool is_cut = next != accesses.end() && continues(whole, *next);
    whole.traits = known.of(whole);
    if (!whole.writes) whole.unused_bytes = known.unused_bytes(whole, is_cut);
    for (; next != accesses.end() && continues(whole, *next); ++next) {
      whole.traits |= known.of(*next);
      whole.unused_bytes |= known.unused_bytes(*next, true) << cast<ConstantInt>(whole.bytes)->getZExtValue();
      whole.bytes = ConstantInt::get(whole.bytes->getType(), cast<ConstantInt>(whole.bytes)->getZExtValue() +
                                                                 cast<ConstantInt>(next->bytes)->getZExtValue());
    }
    if (is_cut) whole.traits &= ~detail::cpu::trait::only_copied;
    if (!only_keeps_other_fields(whole)) described.push_back(whole);
  }
  return described;
}

/// Its bits in a word, or null if they do not fit one.
Value* as_word(IRBuilderBase& builder, Value* value) {
  Type* const type = value->getType();
  if (type->isPointerTy()) return builder.CreatePtrToInt(value, builder.getInt64Ty());
  const auto bits = static_cast<unsigned>(type->getPrimitiveSizeInBits().getFixedValue());
  if (bits == 0 || bits > 64) return nullptr;
  return builder.CreateZExt(builder.CreateBitCast(value, builder.getIntNTy(bits)), builder.getInt64Ty());
}

Value* word_or_zero(IRBuilderBase& builder, Value* value) {
  Value* const word = value != nullptr ? as_word(builder, value) : nullptr;
  return word != nullptr ? word : builder.getInt64(0);
}

bool suits_gangs(uint64_t bytes) { return bytes != 0 && bytes <= 64 && (bytes <= 2 || bytes % 4 == 0); }

/// Whether a warp call orders more than it would as a `__syncwarp` of all lanes, or less.
bool tells_lanes_apart(const Instruction& each) {
  return exchange_number(&each) && (callee_name(&each) != "lockstep_device_sync_warp" ||
                                    !PatternMatch::match(each.getOperand(0), PatternMatch::m_AllOnes()));
}

class device_instrumenter {
 public:
  device_instrumenter(Function& function, bool in_gangs) : places_(*function.getParent()), in_gangs_(in_gangs) {
    const std::vector<Instruction*> original = all_of_kind(function);
    SetVector<AllocaInst*> guarded;
    for (AllocaInst* variable : all_of_kind<AllocaInst>(function)) {
      if (escapes(*variable)) guarded.insert(variable);
    }
    std::vector<memory_access> to_locals;
    std::vector<memory_access> others;
    const std::vector<memory_access> all = accesses_of(function);
    for (const memory_access& access : all) {
      auto* const variable = dyn_cast<AllocaInst>(access.object());
      if (variable != nullptr && variable->isStaticAlloca() && alignment_by_type(access) > variable->getAlign())
        guarded.insert(variable);
    }
    for (memory_access access : all) {
      auto* const variable = dyn_cast<AllocaInst>(access.object());
      if (guarded.contains(variable)) access.alignment = alignment_by_type(access);
      (variable != nullptr && !guarded.contains(variable) ? to_locals : others).push_back(access);
    }
    const std::vector<described_access> described = describe(function, others);

    for (Instruction* each : original) {
      // An index that overflows must wrap, as it may on a GPU, and not be widened.
      if (isa<BinaryOperator>(each) && each->getType()->isIntegerTy(32)) each->dropPoisonGeneratingFlags();
      if (const auto* const fence = dyn_cast<FenceInst>(each))
        note_fence(*each, is_for_block(fence->getSyncScopeID(), function.getContext()));
      if (auto* const call = dyn_cast<CallInst>(each)) note_call(*call);
    }
    for (const described_access& access : described) access.at->isAtomic() ? note_atomic(access) : note_access(access);
    for (const memory_access& access : others) bound_member_access(access, places_);
    for (const memory_access& access : to_locals)
      bound_local_access(access, *cast<AllocaInst>(access.object()), places_);
    const LoopInfo loops{DominatorTree(function)};
    for (AllocaInst* variable : guarded) guard_local(*variable, loops);
  }

 private:
  void note_call(CallInst& call) {
    const Function* const callee = call.getCalledFunction();
    const StringRef name = callee_name(&call);
    if (callee == nullptr || !callee->isDeclaration()) {
      Constant* const place = places_.of(call.getDebugLoc());
      if (call.isIndirectCall()) call_checker(call, "callee", {call.getCalledOperand(), place});
      call_checker(call, "enter", {place});
      call_checker(*call.getNextNode(), "leave", {});
    } else if (in_gangs_ && (name == "lockstep_device_barrier" || name == "lockstep_device_count_at_barrier")) {
      call_checker(call, "gang_barrier", {places_.of(call.getDebugLoc())});
      call_checker(*call.getNextNode(), "gang_resumes", {});
    } else if (const std::optional<unsigned> kind = exchange_number(&call); kind && in_gangs_) {
      IRBuilder<> builder(&call);
      Value* const source = name.ends_with("shuffle") ? call.getArgOperand(2) : nullptr;
      call_checker(call, "gang_meeting",
                   {as_word(builder, call.getArgOperand(0)), word_or_zero(builder, source), builder.getInt32(*kind),
                    places_.of(call.getDebugLoc())});
    } else if (name == "lockstep_device_barrier" ||
               name == "lockstep_device_shuffle") {  // Common enough to spare a call.
      IRBuilder<> builder(&call);
      SmallVector<Value*> arguments(call.args());
      arguments.push_back(places_.of(call.getDebugLoc()));
      replace(call, call_named(builder, "lockstep_check_" + name.rsplit('_').second, call.getType(), arguments));
    } else if (name.starts_with("lockstep_") && !name.starts_with("lockstep_check_") &&
               name != "lockstep_device_converge" && name != active_mask_name && !callee->doesNotAccessMemory()) {
      call_checker(call, "place", {places_.of(call.getDebugLoc())});
    }
  }

  static void note_fence(Instruction& before, bool for_block) {
    call_checker(before, "fence", {IRBuilder<>(&before).getInt32(for_block ? 1 : 0)});
  }

  /// The common sizes have hooks of their own.
  void note_access(const described_access& access) {
    Instruction& at = *access.at;
    IRBuilder<> builder(&at);
    Value* const address = access.address->get();
    Value* const bytes = builder.CreateZExt(access.bytes, builder.getInt64Ty());
    Value* const place = places_.of(at.getDebugLoc(), access.traits, access.alignment, access.unused_bytes);
    const uint64_t size = isa<ConstantInt>(bytes) ? cast<ConstantInt>(bytes)->getZExtValue() : 0;
    const bool is_common = isPowerOf2_64(size) && size <= 16;
    Value* const value = isa<StoreInst>(at) ? as_word(builder, at.getOperand(0)) : nullptr;
    const bool is_copy = access.writes && isa<MemTransferInst>(at);
    Value* const source =
        is_copy ? cast<MemTransferInst>(at).getRawSource() : ConstantPointerNull::get(builder.getPtrTy());
    if (at.isVolatile() && access.writes) {
      call_checker(at, "volatile_write", {address, bytes, value != nullptr ? value : builder.getInt64(0), place});
    } else if (at.isVolatile()) {
      call_checker(at, "volatile_read", {address, bytes, place});
    } else if (in_gangs_ && suits_gangs(size)) {
      Value* const count = builder.CreateTrunc(bytes, builder.getInt32Ty());
      is_copy            ? call_checker(at, "gang_copy", {address, source, count, place})
      : value != nullptr ? call_checker(at, "gang_store", {address, value, count, place})
                         : call_checker(at, access.writes ? "gang_write" : "gang_read", {address, count, place});
    } else if (!access.writes) {
      is_common ? call_checker(at, "read_" + Twine(size), {address, place})
                : call_checker(at, "read", {address, bytes, place});
    } else if (is_common && value != nullptr) {
      call_checker(at, "write_" + Twine(size), {address, value, place});
    } else {
      call_checker(at, "write", {address, bytes, source, place});
    }
  }

  void note_atomic(const described_access& access) {
    Instruction& atomic = *access.at;
    atomic_use use = atomic_use::store;
    AtomicOrdering order = AtomicOrdering::Monotonic;
    Value* value = nullptr;
    Value* expected = nullptr;
    if (const auto* const load = dyn_cast<LoadInst>(&atomic)) {
      std::tie(use, order) = std::pair(atomic_use::load, load->getOrdering());
    } else if (auto* const store = dyn_cast<StoreInst>(&atomic)) {
      std::tie(order, value) = std::pair(store->getOrdering(), store->getValueOperand());
    } else if (auto* const compare = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
      std::tie(use, order) = std::pair(atomic_use::compare, compare->getSuccessOrdering());
      std::tie(expected, value) = std::pair(compare->getCompareOperand(), compare->getNewValOperand());
    } else {
      auto& update = cast<AtomicRMWInst>(atomic);
      std::tie(order, value) = std::pair(update.getOrdering(), update.getValOperand());
      // Adding zero is how CUDA code reads atomically.
      const bool reads =
          update.getOperation() == AtomicRMWInst::Add && PatternMatch::match(value, PatternMatch::m_Zero());
      if (update.getOperation() != AtomicRMWInst::Xchg) use = reads ? atomic_use::load : atomic_use::update;
    }
    if (isReleaseOrStronger(order) && !isa<LoadInst>(atomic))
      note_fence(atomic, (access.traits & detail::cpu::trait::for_block) != 0);
    const unsigned traits = access.traits | (isAcquireOrStronger(order) ? 0 : detail::cpu::trait::relaxed);
    IRBuilder<> builder(&atomic);
    const Align alignment(cast<ConstantInt>(access.bytes)->getZExtValue());
    Constant* const place = places_.of(atomic.getDebugLoc(), traits, alignment);
    if (in_gangs_ && use == atomic_use::update) {
      Value* const count = builder.getInt32(static_cast<unsigned>(alignment.value()));
      return call_checker(atomic, "gang_update", {access.address->get(), count, place});
    }
    call_checker(atomic, "atomic",
                 {access.address->get(), access.bytes, builder.getInt32(static_cast<unsigned>(use)),
                  word_or_zero(builder, value), word_or_zero(builder, expected), place});
  }

  place_table places_;
  bool in_gangs_;
};

}  // namespace

void instrument_device(Function& function) { const device_instrumenter done(function, false); }

void instrument_for_gangs(Function& function) {
  const bool may_pair = none_of(instructions(function), tells_lanes_apart);
  const device_instrumenter done(function, true);
  Instruction& first = *function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  call_checker(first, "gang_starts", {IRBuilder<>(&first).getInt32(may_pair ? 1 : 0)});
}

}  // namespace lockstep::compiler
