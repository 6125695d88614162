#include "instrument/accesses.hpp"

#include "finish/atomics.hpp"
#include "marks.hpp"

namespace lockstep::compiler {

std::vector<memory_access> accesses_of(Function& function) {
  std::vector<memory_access> found;
  const auto add = [&](const memory_access& access) {
    const Value* const object = access.object();
    const auto* const variable = dyn_cast<GlobalVariable>(object);
    const bool is_argument = has_mark(&function, mark::kernel) && isa<Argument>(object);
    const bool is_literal = variable != nullptr && variable->isConstant() && !has_mark(variable, mark::symbol);
    if (!is_argument && !is_literal && access.address->get()->getType()->getPointerAddressSpace() == 0)
      found.push_back(access);
  };
  const auto size_of = [&](Type* type) {
    return ConstantInt::get(Type::getInt64Ty(function.getContext()),
                            function.getParent()->getDataLayout().getTypeStoreSize(type));
  };
  for (Instruction& each : instructions(function)) {
    if (isa<LoadInst, StoreInst>(each)) {
      const bool writes = isa<StoreInst>(each);
      add({&each, &each.getOperandUse(writes ? 1 : 0), size_of(getLoadStoreType(&each)), getLoadStoreAlignment(&each),
           writes});
    } else if (atomic_address(each) != nullptr) {
      add({&each, &each.getOperandUse(0), size_of(each.getOperand(1)->getType()), {}, true});
    } else if (auto* const bytes = dyn_cast<MemIntrinsic>(&each)) {
      if (auto* const copy = dyn_cast<MemTransferInst>(bytes))
        add({&each, &copy->getRawSourceUse(), copy->getLength(), copy->getSourceAlign().valueOrOne(), false});
      add({&each, &bytes->getRawDestUse(), bytes->getLength(), bytes->getDestAlign().valueOrOne(), true});
    }
  }
  return found;
}

Constant* place_table::of(const DILocation* location, unsigned traits, Align alignment, uint64_t unused_bytes) {
  IRBuilder<> builder(module_.getContext());
  const StringRef name = location != nullptr ? location->getFilename() : "";
  const auto [line, column] =
      location != nullptr ? std::pair(location->getLine(), location->getColumn()) : std::pair(0U, 0U);
  const bool inlined = location != nullptr && location->getInlinedAt() != nullptr;
  Constant* const caller = inlined ? of(location->getInlinedAt()) : ConstantPointerNull::get(builder.getPtrTy());
  Constant*& made = places_[{name, line, column, caller, traits, alignment.value(), unused_bytes}];
  if (made != nullptr) return made;
  Constant*& file = files_[name];
  if (file == nullptr) file = builder.CreateGlobalString(name, "", 0, &module_);
  Constant* const value = ConstantStruct::getAnon({file, builder.getInt32(line), builder.getInt32(traits), caller,
                                                   builder.getInt64(unused_bytes),
                                                   builder.getInt32(static_cast<unsigned>(alignment.value())),
                                                   builder.getInt32(~0U), builder.getInt32(0), builder.getInt64(0)});
  return made = new GlobalVariable(module_, value->getType(), false, GlobalValue::PrivateLinkage, value);
}

void call_checker(Instruction& before, const Twine& name, ArrayRef<Value*> arguments) {
  IRBuilder<> builder(&before);
  call_named(builder, "lockstep_check_" + name, builder.getVoidTy(), arguments)->setDoesNotThrow();
}

}  // namespace lockstep::compiler
