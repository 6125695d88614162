#include "local_arrays.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral element_mark = "lockstep.element";

/// The uses of an array's address, and of those computed from it.
struct array_uses {
  SetVector<Instruction*> addresses;
  std::vector<Instruction*> accesses;
  uint64_t element_bytes = 8;  ///< A power of two that divides every offset and size.

  /// Returns whether nothing can tell how the array lies in memory.
  bool collect(AllocaInst& array) {
    addresses.insert(&array);
    for (size_t next = 0; next < addresses.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      if (!all_of(addresses[next]->uses(), [&](const Use& use) { return add(use); })) return false;
    }
    const auto is_own = [&](Value* each) {
      return !each->getType()->isPointerTy() || isa<UndefValue>(each) ||
             addresses.contains(dyn_cast<Instruction>(each));
    };
    const auto stays_inside = [&](const Instruction* each) { return all_of(each->operands(), is_own); };
    return !accesses.empty() && all_of(addresses, stays_inside) && all_of(comparisons_, stays_inside);
  }

 private:
  bool add(const Use& use) {
    auto* const user = cast<Instruction>(use.getUser());
    const DataLayout& layout = user->getDataLayout();
    if (is_address(use)) {
      Type* const type = getLoadStoreType(accesses.emplace_back(user));
      element_bytes = MinAlign(element_bytes, layout.getTypeStoreSize(type));
      return layout.typeSizeEqualsStoreSize(type) || type->isIntegerTy(1);
    }
    if (const auto* const step = dyn_cast<GetElementPtrInst>(user)) {
      offset_scales scales;
      APInt offset(64, 0);
      if (!step->collectOffset(layout, 64, scales, offset)) return false;
      element_bytes = MinAlign(element_bytes, offset.getZExtValue());
      for (const auto& [index, scale] : scales) {
        if (!index->getType()->isIntegerTy(64)) return false;
        const unsigned zeros = std::min(computeKnownBits(index, layout).countMinTrailingZeros(), 3U);
        element_bytes = MinAlign(element_bytes, scale.getZExtValue() << zeros);
      }
    }
    if (isa<ICmpInst>(user)) return comparisons_.emplace_back(user) != nullptr;
    addresses.insert(user);
    return isa<GetElementPtrInst, PHINode, SelectInst>(user);
  }

  std::vector<Instruction*> comparisons_;
};

/// Into accesses of one element each, with `distance` between them.
void split_access(Instruction& access, uint64_t element_bytes, uint64_t distance) {
  Type* const type = getLoadStoreType(&access);
  const uint64_t bytes = access.getDataLayout().getTypeStoreSize(type);
  if (bytes == element_bytes) return;
  IRBuilder<> builder(&access);
  Type* const whole = builder.getIntNTy(static_cast<unsigned>(8 * bytes));
  Type* const part = builder.getIntNTy(static_cast<unsigned>(8 * element_bytes));
  Value* value = isa<StoreInst>(access) ? builder.CreateBitOrPointerCast(access.getOperand(0), whole)
                                        : Constant::getNullValue(whole);
  for (uint64_t number = 0; number < bytes / element_bytes; ++number) {
    Value* const place = builder.CreatePtrAdd(getLoadStorePointerOperand(&access), builder.getInt64(number * distance));
    const uint64_t shift = 8 * number * element_bytes;
    if (isa<StoreInst>(access)) {
      builder.CreateStore(builder.CreateTrunc(builder.CreateLShr(value, shift), part), place);
    } else {
      value =
          builder.CreateOr(builder.CreateShl(builder.CreateZExt(builder.CreateLoad(part, place), whole), shift), value);
    }
  }
  replace(access, isa<StoreInst>(access) ? nullptr : builder.CreateBitOrPointerCast(value, type));
}

void spread_out(GetElementPtrInst& step, unsigned factor) {
  offset_scales scales;
  APInt offset(64, 0);
  step.collectOffset(step.getDataLayout(), 64, scales, offset);
  IRBuilder<> builder(&step);
  Value* bytes = builder.getInt(offset * factor);
  for (const auto& [index, scale] : scales)
    bytes = builder.CreateAdd(builder.CreateMul(index, builder.getInt(scale * factor)), bytes);
  step.replaceAllUsesWith(builder.CreatePtrAdd(step.getPointerOperand(), bytes));
  step.eraseFromParent();
}

}  // namespace

void interleave_arrays(Function& thread, unsigned lanes) {
  for (AllocaInst* array : all_of_kind<AllocaInst>(thread)) {
    array_uses uses;
    if (!uses.collect(*array)) continue;
    for (Instruction* access : uses.accesses) split_access(*access, uses.element_bytes, uses.element_bytes * lanes);
    for (Instruction* address : uses.addresses) {
      if (auto* const step = dyn_cast<GetElementPtrInst>(address)) spread_out(*step, lanes);
    }
    Constant* const bytes = ConstantInt::get(Type::getInt64Ty(thread.getContext()), uses.element_bytes);
    array->setMetadata(element_mark, MDNode::get(thread.getContext(), ConstantAsMetadata::get(bytes)));
  }
}

uint64_t lane_distance(const AllocaInst& array) {
  const MDNode* const element = array.getMetadata(element_mark);
  return element == nullptr ? lane_bytes(array) : mdconst::extract<ConstantInt>(element->getOperand(0))->getZExtValue();
}

uint64_t lane_bytes(const AllocaInst& array) {
  return alignTo(array.getAllocationSize(array.getDataLayout()).value_or(TypeSize::getZero()), array.getAlign());
}

}  // namespace lockstep::compiler
