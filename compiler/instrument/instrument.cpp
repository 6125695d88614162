#include "instrument/instrument.hpp"

#include "finish/atomics.hpp"
#include "marks.hpp"
#include "programs/abi.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::atomic_use;

struct memory_access {
  Instruction* at;
  Value* address;
  Value* bytes;
  Align alignment;
  bool writes;
};

Constant* size_of(const Instruction& instruction, Type* type) {
  return ConstantInt::get(Type::getInt64Ty(instruction.getContext()),
                          instruction.getModule()->getDataLayout().getTypeStoreSize(type));
}

/// Those that are plainly to the function's own variables or to constants are left out.
std::vector<memory_access> accesses_of(Function& function) {
  std::vector<memory_access> found;
  const auto add = [&](const memory_access& access) {
    const Value* const object = getUnderlyingObject(access.address);
    const auto* const variable = dyn_cast<GlobalVariable>(object);
    const bool is_argument = has_mark(&function, mark::kernel) && isa<Argument>(object);
    const bool is_literal = variable != nullptr && variable->isConstant() && !has_mark(variable, mark::symbol);
    if (!isa<AllocaInst>(object) && !is_argument && !is_literal &&
        access.address->getType()->getPointerAddressSpace() == 0)
      found.push_back(access);
  };
  for (Instruction& each : instructions(function)) {
    if (isa<LoadInst, StoreInst>(each)) {
      add({&each, getLoadStorePointerOperand(&each), size_of(each, getLoadStoreType(&each)),
           getLoadStoreAlignment(&each), isa<StoreInst>(each)});
    } else if (Value* const address = atomic_address(each)) {
      add({&each, address, size_of(each, each.getOperand(1)->getType()), {}, true});
    } else if (auto* const bytes = dyn_cast<MemIntrinsic>(&each)) {
      if (auto* const copy = dyn_cast<MemTransferInst>(bytes))
        add({&each, copy->getRawSource(), copy->getLength(), copy->getSourceAlign().valueOrOne(), false});
      add({&each, bytes->getRawDest(), bytes->getLength(), bytes->getDestAlign().valueOrOne(), true});
    }
  }
  return found;
}

bool is_plain(const memory_access& access) { return !access.at->isAtomic() && !access.at->isVolatile(); }

/// Whether `next` goes on where `first` ends, as when a struct's copy has been cut into its members and its padding.
bool continues(const memory_access& first, const memory_access& next) {
  const auto* const bytes = dyn_cast<ConstantInt>(first.bytes);
  if (bytes == nullptr || !isa<ConstantInt>(next.bytes) || first.writes != next.writes || !is_plain(first) ||
      !is_plain(next))
    return false;
  const auto distance = next.address->getPointerOffsetFrom(first.address, first.at->getModule()->getDataLayout());
  return first.at->getParent() == next.at->getParent() && first.at->getDebugLoc() == next.at->getDebugLoc() &&
         first.alignment >= next.alignment && distance == bytes->getSExtValue();
}

/// Bit-fields share a word, which a store to one of them reads without using.
bool only_keeps_other_fields(const memory_access& access) {
  using namespace PatternMatch;
  const auto stores_back = [&](const Value* value) {
    return value->hasOneUse() && match(*value->user_begin(), m_Store(m_Specific(value), m_Specific(access.address)));
  };
  if (!isa<LoadInst>(access.at) || !access.at->hasOneUse()) return false;
  const User* const cleared = *access.at->user_begin();
  const APInt* kept = nullptr;
  return match(cleared, m_And(m_Value(), m_APInt(kept))) && (~*kept).isShiftedMask() && cleared->hasOneUse() &&
         (stores_back(cleared) ||
          (match(*cleared->user_begin(), m_Or(m_Value(), m_Value())) && stores_back(*cleared->user_begin())));
}

class device_instrumenter {
 public:
  explicit device_instrumenter(Function& function)
      : module_(*function.getParent()), dominators_(function), loops_(dominators_) {
    for (Instruction* each : all_of_kind(function)) {
      if (auto* const call = dyn_cast<CallInst>(each)) note_call(*call);
      if (const auto* const fence = dyn_cast<FenceInst>(each)) note_fence(*each, fence->getSyncScopeID());
    }
    const std::vector<memory_access> accesses = accesses_of(function);
    for (auto next = accesses.begin(); next != accesses.end();) {
      memory_access whole = *next++;
      for (; next != accesses.end() && continues(whole, *next); ++next)
        whole.bytes = ConstantExpr::getAdd(cast<Constant>(whole.bytes), cast<Constant>(next->bytes));
      if (!only_keeps_other_fields(whole)) whole.at->isAtomic() ? note_atomic(whole) : note_access(whole);
    }
  }

 private:
  /// A `source_place`.
  Constant* place(const DILocation* location, bool waits = false) {
    IRBuilder<> builder(module_.getContext());
    Constant*& made = places_[{location, waits}];
    if (made != nullptr) return made;
    Constant*& file = files_[location != nullptr ? location->getFilename() : ""];
    if (file == nullptr)
      file = builder.CreateGlobalString(location != nullptr ? location->getFilename() : "", "", 0, &module_);
    const bool inlined = location != nullptr && location->getInlinedAt() != nullptr;
    Constant* const value = ConstantStruct::getAnon(
        {file, builder.getInt32(location != nullptr ? location->getLine() : 0), builder.getInt32(waits ? 1 : 0),
         inlined ? place(location->getInlinedAt()) : ConstantPointerNull::get(builder.getPtrTy())});
    return made = new GlobalVariable(module_, value->getType(), true, GlobalValue::PrivateLinkage, value);
  }

  static void hook(Instruction& before, const Twine& name, ArrayRef<Value*> arguments) {
    IRBuilder<> builder(&before);
    call_named(builder, "lockstep_check_" + name, builder.getVoidTy(), arguments);
  }

  static Value* word(const Instruction& beside, unsigned value) {
    return ConstantInt::get(Type::getInt32Ty(beside.getContext()), value);
  }

  void note_call(CallInst& call) {
    const Function* const callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) {
      hook(call, "enter", {place(call.getDebugLoc())});
      hook(*call.getNextNode(), "leave", {});
    } else if (callee->getName().starts_with("lockstep_") && !callee->doesNotAccessMemory()) {
      hook(call, "place", {place(call.getDebugLoc())});
    }
  }

  void note_fence(Instruction& before, SyncScope::ID scope) const {
    const bool for_block =
        scope == SyncScope::SingleThread || scope == module_.getContext().getOrInsertSyncScopeID("block");
    hook(before, "fence", {word(before, for_block ? 1 : 0)});
  }

  void note_access(const memory_access& access) {
    IRBuilder<> builder(access.at);
    const auto* const load = dyn_cast<LoadInst>(access.at);
    const bool is_volatile = access.at->isVolatile();
    hook(*access.at, Twine(is_volatile ? "volatile_" : "") + (access.writes ? "write" : "read"),
         {access.address, builder.CreateZExt(access.bytes, builder.getInt64Ty()),
          builder.getInt64(access.alignment.value()),
          place(access.at->getDebugLoc(), is_volatile && load != nullptr && decides_a_loop(*load, loops_))});
  }

  void note_atomic(const memory_access& access) {
    Instruction& atomic = *access.at;
    atomic_use use = atomic_use::store;
    AtomicOrdering order = AtomicOrdering::Monotonic;
    if (const auto* const load = dyn_cast<LoadInst>(&atomic)) {
      std::tie(use, order) = std::pair(atomic_use::load, load->getOrdering());
    } else if (const auto* const store = dyn_cast<StoreInst>(&atomic)) {
      order = store->getOrdering();
    } else if (const auto* const compare = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
      std::tie(use, order) = std::pair(atomic_use::compare, compare->getSuccessOrdering());
    } else {
      const auto& update = cast<AtomicRMWInst>(atomic);
      order = update.getOrdering();
      // Adding zero is how CUDA code reads atomically.
      const bool reads = update.getOperation() == AtomicRMWInst::Add &&
                         PatternMatch::match(update.getValOperand(), PatternMatch::m_Zero());
      if (update.getOperation() != AtomicRMWInst::Xchg) use = reads ? atomic_use::load : atomic_use::update;
    }
    if (isReleaseOrStronger(order) && !isa<LoadInst>(atomic)) note_fence(atomic, SyncScope::System);
    hook(atomic, "atomic",
         {access.address, access.bytes, word(atomic, static_cast<unsigned>(use)),
          word(atomic, isAcquireOrStronger(order) ? 1 : 0), place(atomic.getDebugLoc())});
  }

  Module& module_;
  DominatorTree dominators_;
  LoopInfo loops_;
  std::map<std::pair<const DILocation*, bool>, Constant*> places_;
  std::map<StringRef, Constant*> files_;
};

}  // namespace

void instrument_device(Function& function) { const device_instrumenter done(function); }

void instrument_host(Function& function) {
  for (const memory_access& access : accesses_of(function)) {
    IRBuilder<> builder(access.at);
    call_named(builder, access.writes ? "lockstep_host_write" : "lockstep_host_read", builder.getVoidTy(),
               {access.address, builder.CreateZExt(access.bytes, builder.getInt64Ty()),
                builder.getInt32(is_plain(access) ? 1 : 0)})
        ->setDoesNotThrow();
  }
}

}  // namespace lockstep::compiler
