#include "local_arrays.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral element_mark = "lockstep.element";

/// The uses of an array's address, and of those computed from it.
struct array_uses {
  std::vector<GetElementPtrInst*> steps;
  uint64_t element_bytes = 0;
  uint64_t grain = 0;  ///< A power of two that divides every offset.

  /// Returns whether they are all loads and stores of one size.
  bool collect(Instruction& address) {
    const DataLayout& layout = address.getDataLayout();
    return all_of(address.uses(), [&](const Use& use) {
      User* const user = use.getUser();
      if (auto* const step = dyn_cast<GetElementPtrInst>(user)) {
        offset_scales scales;
        APInt offset(64, 0);
        if (!step->collectOffset(layout, 64, scales, offset)) return false;
        grain = MinAlign(grain, offset.getZExtValue());
        for (const auto& [index, scale] : scales) {
          if (!index->getType()->isIntegerTy(64)) return false;
          grain = MinAlign(grain, scale.getZExtValue());
        }
        steps.push_back(step);
        return collect(*step);
      }
      if (!is_address(use)) return false;
      const uint64_t bytes = layout.getTypeStoreSize(getLoadStoreType(user));
      return is_contained({uint64_t{0}, bytes}, std::exchange(element_bytes, bytes)) && isPowerOf2_64(bytes);
    });
  }
};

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
    if (!uses.collect(*array) || uses.element_bytes == 0 || uses.grain % uses.element_bytes != 0) continue;
    for (GetElementPtrInst* step : uses.steps) spread_out(*step, lanes);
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
