#include "instrument/bounds.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "instrument/instrument.hpp"
#include "marks.hpp"
#include "programs/abi.hpp"

namespace lockstep::compiler {
namespace {

/// Whether any use of the pointer, or of one that is derived from it, is such.
bool has_use(const Value& pointer, function_ref<bool(const Use&)> such) {
  return any_of(pointer.uses(), [&](const Use& use) {
    return isa<GetElementPtrInst>(use.getUser()) ? has_use(*use.getUser(), such) : such(use);
  });
}

/// Zero if it is not fixed.
uint64_t local_size_of(const AllocaInst& variable) {
  return variable.getAllocationSize(variable.getModule()->getDataLayout())
      .value_or(TypeSize::getFixed(0))
      .getFixedValue();
}

void report_outside(Instruction& before, const memory_access& access, Value* offset, uint64_t size, bool is_local,
                    place_table& places) {
  IRBuilder<> builder(&before);
  call_checker(before, "outside",
               {offset, builder.CreateZExt(access.bytes, builder.getInt64Ty()), builder.getInt64(size),
                builder.getInt32(access.writes ? 1 : 0), builder.getInt32(is_local ? 1 : 0),
                places.of(access.at->getDebugLoc())});
}

/// Returns whether the access leaves the `size` bytes from `start`.
Value* test_bounds(const memory_access& access, Value* start, uint64_t size, place_table& places) {
  IRBuilder<> builder(access.at);
  Type* const word = builder.getInt64Ty();
  Value* const offset =
      builder.CreateSub(builder.CreatePtrToInt(access.address->get(), word), builder.CreatePtrToInt(start, word));
  Value* const bytes = builder.CreateZExt(access.bytes, word);
  Value* const whole = builder.getInt64(size);
  Value* const outside = builder.CreateAnd(
      builder.CreateIsNotNull(bytes), builder.CreateOr(builder.CreateICmpUGT(bytes, whole),
                                                       builder.CreateICmpUGT(offset, builder.CreateSub(whole, bytes))));
  report_outside(*SplitBlockAndInsertIfThen(outside, access.at->getIterator(), false), access, offset, size,
                 isa<AllocaInst>(start), places);
  return outside;
}

/// The offset from a local variable, if that is a constant.
std::optional<APInt> constant_offset_of(const memory_access& access, const AllocaInst& variable) {
  APInt offset(64, 0);
  const Value* const start =
      access.address->get()->stripAndAccumulateConstantOffsets(access.at->getModule()->getDataLayout(), offset, true);
  return start == &variable && isa<ConstantInt>(access.bytes) ? std::optional(offset) : std::nullopt;
}

bool fits(const memory_access& access, const APInt& offset, uint64_t size) {
  const uint64_t bytes = cast<ConstantInt>(access.bytes)->getZExtValue();
  return bytes == 0 || (bytes <= size && offset.ule(size - bytes));
}

bool has_rows_of(const Type* row, const Type* type) {
  return (type->isArrayTy() && type->getArrayElementType() == row) ||
         any_of(type->subtypes(), [&](const Type* part) { return has_rows_of(row, part); });
}

bool is_to_be_unrolled(const Loop* loop) {
  return loop != nullptr &&
         ((hasUnrollTransformation(loop) & TM_Enable) != 0 || is_to_be_unrolled(loop->getParentLoop()));
}

/// Whether a GPU too has it in memory, where its declared alignment is all that it can count on. nvcc unrolls loops
/// that are too large for it here.
bool is_in_memory(const Value& pointer, const LoopInfo& loops) {
  return any_of(pointer.users(), [&](const User* user) {
    if (const auto* const step = dyn_cast<GetElementPtrInst>(user))
      return (!step->hasAllConstantIndices() && !is_to_be_unrolled(loops[step->getParent()])) ||
             is_in_memory(*step, loops);
    const auto* const call = dyn_cast<CallInst>(user);
    return call != nullptr && (call->getCalledFunction() == nullptr || !call->getCalledFunction()->isDeclaration());
  });
}

}  // namespace

bool escapes(const AllocaInst& variable) {
  return variable.isStaticAlloca() && has_use(variable, [](const Use& use) {
           const auto& user = *cast<Instruction>(use.getUser());
           if (isa<StoreInst>(user)) return use.getOperandNo() == 0;
           return !isa<LoadInst, MemIntrinsic>(user) && !user.isLifetimeStartOrEnd();
         });
}

Align alignment_by_type(const memory_access& access) {
  if (access.alignment == 1) return access.alignment;  // It may be packed.
  const auto* const copy = dyn_cast<MemTransferInst>(access.at);
  if (copy == nullptr) return access.alignment;
  const Value* const other = getUnderlyingObject(access.writes ? copy->getRawSource() : copy->getRawDest(), 0);
  const Align of_other = (access.writes ? copy->getSourceAlign() : copy->getDestAlign()).valueOrOne();
  return isa<AllocaInst, GlobalVariable>(other) ? access.alignment : std::max(access.alignment, of_other);
}

void guard_local(AllocaInst& variable, const LoopInfo& loops) {
  const uint64_t size = local_size_of(variable);
  const uint64_t declared = is_in_memory(variable, loops) ? variable.getAlign().value() : 0;
  const uint64_t before = std::max<uint64_t>(detail::cpu::local_guard_bytes, variable.getAlign().value());
  IRBuilder<> builder(&variable);
  AllocaInst* const room =
      builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), before + size + detail::cpu::local_guard_bytes));
  room->setAlignment(std::max(variable.getAlign(), Align(16)));
  for (User* user : make_early_inc_range(variable.users())) {
    if (cast<Instruction>(user)->isLifetimeStartOrEnd()) cast<Instruction>(user)->eraseFromParent();
  }
  Instruction& first = *variable.getParent()->getFirstNonPHIOrDbgOrAlloca();
  builder.SetInsertPoint(&first);
  Value* const start = builder.CreateConstGEP1_64(builder.getInt8Ty(), room, before);
  replace(variable, start);
  call_checker(first, "local", {start, builder.getInt64(size), builder.getInt64(declared)});
}

void bound_local_access(const memory_access& access, AllocaInst& variable, place_table& places) {
  const uint64_t size = local_size_of(variable);
  const std::optional<APInt> offset = constant_offset_of(access, variable);
  if (!variable.isStaticAlloca() || (offset && fits(access, *offset, size))) return;
  Value* const outside = test_bounds(access, &variable, size, places);
  IRBuilder<> builder(access.at);
  if (auto* const bytes = dyn_cast<MemIntrinsic>(access.at)) {
    bytes->setLength(
        builder.CreateSelect(outside, Constant::getNullValue(bytes->getLength()->getType()), bytes->getLength()));
  } else {
    access.address->set(builder.CreateSelect(outside, &variable, access.address->get()));
  }
}

void bound_member_access(const memory_access& access, place_table& places) {
  const auto* const variable = dyn_cast<GlobalVariable>(access.object());
  const DILocation* const place = access.at->getDebugLoc();
  if (variable == nullptr || !has_mark(variable, mark::shared) || !variable->getValueType()->isStructTy() ||
      users_place(place) != place)
    return;
  // The step that is nearest to the variable indexes the member itself, and later ones its rows.
  GEPOperator* member = nullptr;
  for (auto* step = dyn_cast<GEPOperator>(access.address->get()); step != nullptr;
       step = dyn_cast<GEPOperator>(step->getPointerOperand())) {
    if (step->getSourceElementType()->isArrayTy() && step->getNumIndices() > 1) member = step;
  }
  // The step to a first row leaves no trace, and programs run on from there into the next.
  if (member == nullptr || has_rows_of(member->getSourceElementType(), variable->getValueType())) return;
  const uint64_t size = access.at->getModule()->getDataLayout().getTypeAllocSize(member->getSourceElementType());
  if (size != 0 && size < bytes_of(*variable)) test_bounds(access, member->getPointerOperand(), size, places);
}

void instrument_lost_accesses(Function& function) {
  constexpr StringLiteral done = "lockstep.outside";
  place_table places(*function.getParent());
  for (const memory_access& access : accesses_of(function)) {
    const auto* const variable = dyn_cast<AllocaInst>(access.object());
    if (variable == nullptr || !variable->isStaticAlloca() || access.at->hasMetadata(done)) continue;
    const std::optional<APInt> offset = constant_offset_of(access, *variable);
    if (!offset || fits(access, *offset, local_size_of(*variable))) continue;
    report_outside(*access.at, access, ConstantInt::get(function.getContext(), *offset), local_size_of(*variable), true,
                   places);
    access.at->setMetadata(done, MDNode::get(function.getContext(), {}));
  }
}

}  // namespace lockstep::compiler
