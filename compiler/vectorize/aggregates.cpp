#include "aggregates.hpp"

namespace lockstep::compiler {
namespace {

using member_path = SmallVector<unsigned, 2>;

struct scalar_member {
  member_path path;
  Type* type;
};

/// A scalar is its own one member.
SmallVector<scalar_member> members_of(Type* type, const member_path& path = {}) {
  if (!type->isAggregateType()) return {{path, type}};
  SmallVector<scalar_member> found;
  const uint64_t count = type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
  for (unsigned number = 0; number < count; ++number) {
    member_path longer = path;
    longer.push_back(number);
    found.append(members_of(ExtractValueInst::getIndexedType(type, number), longer));
  }
  return found;
}

Value* take(IRBuilder<>& builder, Value* whole, const scalar_member& member) {
  return member.path.empty() ? whole : builder.CreateExtractValue(whole, member.path);
}

Value* assemble(IRBuilder<>& builder, Type* type, function_ref<Value*(const scalar_member&)> make) {
  Value* whole = PoisonValue::get(type);
  for (const scalar_member& member : members_of(type))
    whole = member.path.empty() ? make(member) : builder.CreateInsertValue(whole, make(member), member.path);
  return whole;
}

Value* address_in(IRBuilder<>& builder, Type* type, Value* start, const scalar_member& member) {
  SmallVector<Value*> indices{builder.getInt32(0)};
  for (const unsigned number : member.path) indices.push_back(builder.getInt32(number));
  return builder.CreateInBoundsGEP(type, start, indices);
}

Value* load_members(IRBuilder<>& builder, Type* type, Value* start, bool is_volatile) {
  return assemble(builder, type, [&](const scalar_member& member) {
    return builder.CreateAlignedLoad(member.type, address_in(builder, type, start, member), Align(1), is_volatile);
  });
}

Value* call_with_scalars(IRBuilder<>& builder, CallInst& call) {
  Function& thread = *call.getFunction();
  const auto is_passed = [](const Use& use) { return !isa<Constant>(use); };
  SmallVector<Value*> given;
  for (const Use& use : make_filter_range(call.operands(), is_passed)) {
    for (const scalar_member& member : members_of(use->getType())) given.push_back(take(builder, use, member));
  }
  const bool has_result = !call.use_empty();
  if (has_result) given.push_back(IRBuilder<>(&thread.front().front()).CreateAlloca(call.getType()));
  const SmallVector<Type*> types(map_range(given, [](const Value* each) { return each->getType(); }));
  Function* const between = Function::Create(FunctionType::get(builder.getVoidTy(), types, false),
                                             GlobalValue::InternalLinkage, "lockstep.call", thread.getParent());
  between->setDoesNotThrow();
  IRBuilder<> inside(BasicBlock::Create(thread.getContext(), "", between));
  Instruction* const copy = call.clone();
  copy->setDebugLoc({});
  Argument* next = between->arg_begin();
  for (Use& use : make_filter_range(copy->operands(), is_passed))
    use.set(assemble(inside, use->getType(), [&](const scalar_member&) { return next++; }));
  inside.Insert(copy);
  if (has_result) inside.CreateStore(copy, next);
  inside.CreateRetVoid();
  builder.CreateCall(between, given);
  return has_result ? load_members(builder, call.getType(), given.back(), false) : nullptr;
}

Value* split_phi(IRBuilder<>& builder, PHINode& phi) {
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  return assemble(builder, phi.getType(), [&](const scalar_member& member) {
    PHINode* const part = PHINode::Create(member.type, phi.getNumIncomingValues(), "", phi.getIterator());
    for (BasicBlock* from : phi.blocks()) {
      IRBuilder<> before(from->getTerminator());
      const bool is_again = part->getBasicBlockIndex(from) >= 0;
      part->addIncoming(
          is_again ? part->getIncomingValueForBlock(from) : take(before, phi.getIncomingValueForBlock(from), member),
          from);
    }
    return part;
  });
}

}  // namespace

void split_aggregates(Function& thread) {
  const auto is_whole = [](const Value* value) { return value->getType()->isAggregateType(); };
  for (Instruction* each : all_of_kind(thread)) {
    if (!is_whole(each) && none_of(each->operands(), is_whole)) continue;
    IRBuilder<> builder(each);
    if (auto* const call = dyn_cast<CallInst>(each)) {
      replace(*each, call_with_scalars(builder, *call));
    } else if (auto* const phi = dyn_cast<PHINode>(each)) {
      replace(*each, split_phi(builder, *phi));
    } else if (isa<LoadInst>(each)) {
      replace(*each, load_members(builder, each->getType(), each->getOperand(0), each->isVolatile()));
    } else if (isa<StoreInst>(each)) {
      Value* const whole = each->getOperand(0);
      for (const scalar_member& member : members_of(whole->getType())) {
        Value* const address = address_in(builder, whole->getType(), each->getOperand(1), member);
        builder.CreateAlignedStore(take(builder, whole, member), address, Align(1), each->isVolatile());
      }
      each->eraseFromParent();
    } else if (isa<SelectInst, FreezeInst>(each)) {
      replace(*each, assemble(builder, each->getType(), [&](const scalar_member& member) {
        Instruction* const part = each->clone();
        part->mutateType(member.type);
        for (Use& use : make_filter_range(part->operands(), is_whole)) use.set(take(builder, use, member));
        return builder.Insert(part);
      }));
    }
  }
  for (ExtractValueInst* read : all_of_kind<ExtractValueInst>(thread)) {
    if (is_whole(read)) continue;
    if (Value* const member = FindInsertedValue(read->getAggregateOperand(), read->getIndices()))
      replace(*read, member);
  }
}

}  // namespace lockstep::compiler
