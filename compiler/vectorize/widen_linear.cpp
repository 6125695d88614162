// The bases and guards of the linear values that strides.cpp finds.
#include "short_indices.hpp"
#include "widener.hpp"

namespace lockstep::compiler {

/// Whether all lanes lie between the bounds, which default to those of the type. At most 32 bits of it may be in use.
Value* widener::stays_within(Value* base, int64_t stride, bool is_signed, Value* least, Value* most) {
  const unsigned bits = base->getType()->getIntegerBitWidth();
  const auto wide = [&](Value* value) { return builder.CreateIntCast(value, builder.getInt64Ty(), is_signed); };
  const auto lane = [&](bool last) {
    return builder.CreateAdd(wide(base), builder.getInt64(last ? stride * (version_.lanes - 1) : 0));
  };
  if (least == nullptr) least = builder.getInt(is_signed ? APInt::getSignedMinValue(bits) : APInt::getMinValue(bits));
  if (most == nullptr) most = builder.getInt(is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits));
  return builder.CreateAnd(builder.CreateICmpSGE(lane(stride < 0), wide(least)),
                           builder.CreateICmpSLE(lane(stride > 0), wide(most)));
}

/// The first lane need not run, so its own arithmetic may wrap where that of the others does not.
Value* widener::widened_base(Value* value, Type* type, bool is_signed) {
  if (never_wraps(value, is_signed, known_, version_.lanes))
    return builder.CreateIntCast(base_of(value), type, is_signed);
  const BinaryOperator* const parts = widens_by_operands(value, is_signed);
  Value* const left = widened_base(parts->getOperand(0), type, is_signed);
  Value* const right = widened_base(parts->getOperand(1), type, is_signed);
  return builder.CreateBinOp(parts->getOpcode() == Instruction::Or ? Instruction::Add : parts->getOpcode(), left,
                             right);
}

widener::parts widener::parted_choice(SelectInst& choice) {
  Value* const yes = choice.getTrueValue();
  Value* const no = choice.getFalseValue();
  Value* const votes = builder.CreateFreeze(lanes_of(choice.getCondition()));
  Value* const taken = known_[yes].stride == known_[no].stride ? builder.CreateExtractElement(votes, version_.lanes / 2)
                                                               : builder.getInt1(known_[yes].stride != 0);
  Value* const differ = any(builder.CreateAnd(builder.CreateXor(votes, linear_lanes(taken, 0)), mask));
  return {builder.CreateSelect(taken, base_of(yes), base_of(no)),
          builder.CreateAnd(builder.CreateSelect(taken, holds_for(yes), holds_for(no)), builder.CreateNot(differ))};
}

widener::parts widener::linear_parts(Instruction& instruction) {
  const shape found = known_[&instruction];
  Value* const first = instruction.getOperand(0);
  const int64_t stride = known_[first].stride;

  if (Value* const whole = sign_extended_half(&instruction); whole != nullptr && known_[whole].is_linear()) {
    Value* const half = builder.CreateTrunc(base_of(whole), builder.getInt32Ty());
    return {builder.CreateSExt(half, instruction.getType()),
            builder.CreateAnd(holds_for(whole), stays_within(half, found.stride, true, nullptr, nullptr))};
  }
  if (const Use* const arm = guarded_choice(instruction, known_)) {
    Value* const test = builder.CreateFreeze(base_of(first));
    return {base_of(*arm),
            builder.CreateAnd(holds_for(*arm), arm->getOperandNo() == 1 ? test : builder.CreateNot(test))};
  }
  if (auto* const choice = dyn_cast<SelectInst>(&instruction)) return parted_choice(*choice);
  if (masks_a_lane_count(instruction, known_, version_.lanes)) {
    Value* const bits = base_of(instruction.getOperand(stride == 0 ? 0 : 1));
    return {builder.CreateAnd(base_of(first), base_of(instruction.getOperand(1))),
            builder.CreateIsNull(builder.CreateAnd(builder.CreateNot(bits), version_.lanes - 1))};
  }
  if (is_short_index(instruction)) return {builder.CreateSExt(base_of(first), instruction.getType()), holds_for(first)};
  if (isa<ZExtInst, SExtInst>(instruction) && !found.guarded) {
    return {widened_base(first, instruction.getType(), extends_sign(instruction))};
  }

  parts made{nullptr, builder.getTrue()};
  const auto require = [&](Value* test) { made.holds = builder.CreateAnd(test, made.holds); };
  for (Value* operand : instruction.operands()) require(holds_for(operand));
  if (auto* const extreme = dyn_cast<MinMaxIntrinsic>(&instruction)) {
    const bool swapped = known_[first].is_uniform();
    Value* const bound = base_of(extreme->getArgOperand(swapped ? 0 : 1));
    const bool is_min = ICmpInst::isLT(extreme->getPredicate());
    made.base = base_of(extreme->getArgOperand(swapped ? 1 : 0));
    require(
        stays_within(made.base, found.stride, extreme->isSigned(), is_min ? nullptr : bound, is_min ? bound : nullptr));
  } else if (instruction.isIntDivRem() && stride != 0) {
    // With neither side negative, signed division is unsigned, which cannot overflow for a lane that does not run.
    // The middle lane is divided, so that most lanes agree with the base even where some wrap round.
    const auto number = [&](uint64_t value) { return ConstantInt::get(first->getType(), value); };
    Value* const half = number(version_.lanes / 2);
    Value* const dividend = builder.CreateFreeze(base_of(first));
    Value* const middle = builder.CreateAdd(dividend, half);
    Value* const divisor = base_of(instruction.getOperand(1));
    Value* const rest = builder.CreateURem(middle, divisor);
    made.base = found.stride == 0 ? builder.CreateUDiv(middle, divisor) : builder.CreateSub(rest, half);
    const APInt most = APInt::getSignedMaxValue(first->getType()->getIntegerBitWidth());
    require(builder.CreateICmpULE(dividend, builder.getInt(most - (version_.lanes - 1))));
    require(builder.CreateICmpSGT(divisor, number(0)));
    require(builder.CreateICmpUGE(rest, half));
    require(builder.CreateICmpULE(builder.CreateAdd(rest, half), divisor));
  } else if (PatternMatch::match(&instruction,
                                 PatternMatch::m_DisjointOr(PatternMatch::m_Value(), PatternMatch::m_Value()))) {
    made.base = builder.CreateAdd(base_of(first), base_of(instruction.getOperand(1)));
  } else {
    Instruction* const base = copy(instruction, [&](Value* operand) { return base_of(operand); });
    base->dropPoisonGeneratingFlags();
    made.base = base;
    if (found.guarded && stride != 0 && isa<ZExtInst, SExtInst>(instruction)) {
      require(stays_within(base_of(first), stride, isa<SExtInst>(instruction), nullptr, nullptr));
    } else if (found.guarded && stride != 0 && instruction.getOpcode() == Instruction::And) {
      require(stays_within(base, stride, false, nullptr, instruction.getOperand(1)));
    }
  }
  return made;
}

/// Whether anything wants its vector even while the guard holds.
bool widener::needs_lanes(const Instruction& guarded, unsigned depth) const {
  constexpr unsigned deepest = 6;
  return depth == deepest || any_of(guarded.uses(), [&](const Use& use) {
           const auto& user = *cast<Instruction>(use.getUser());
           if (is_address(use) || is_gang_hook(&user)) return false;
           return isa<PHINode>(user) || !known_[&user].guarded || needs_lanes(user, depth + 1);
         });
}

Value* widener::scalar_test_for_any(Value* condition, bool wanted) {
  auto* const test = dyn_cast<ICmpInst>(condition);
  const bool all_run = PatternMatch::match(mask, PatternMatch::m_AllOnes());
  const bool first_runs = all_run || mask == gang_.getArg(argument::mask);
  if (test == nullptr || !first_runs) return nullptr;
  const bool swapped = known_[test->getOperand(0)].is_uniform();
  Value* const index = test->getOperand(swapped ? 1 : 0);
  Value* const bound = test->getOperand(swapped ? 0 : 1);
  if (!index->getType()->isIntegerTy(32) || !known_[index].is_exact() || !known_[bound].is_uniform() ||
      !never_wraps(index, test->isSigned(), known_, version_.lanes)) {
    return nullptr;
  }
  CmpInst::Predicate predicate = swapped ? test->getSwappedPredicate() : test->getPredicate();
  if (!wanted) predicate = CmpInst::getInversePredicate(predicate);
  const int64_t span = known_[index].stride * (version_.lanes - 1);
  if (predicate == ICmpInst::ICMP_NE) return all_run ? builder.getTrue() : nullptr;
  if (predicate == ICmpInst::ICMP_EQ) {
    const bool only_first_lane = span > 0 && PatternMatch::match(bound, PatternMatch::m_Zero());
    return only_first_lane ? builder.CreateIsNull(base_of(index)) : nullptr;
  }
  const bool wants_least = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  const bool last_is_best = wants_least == (span < 0);
  if (last_is_best && !all_run) return nullptr;
  Value* const best = advance(base_of(index), builder.getInt64(last_is_best ? span : 0));
  return builder.CreateICmp(predicate, best, base_of(bound));
}

}  // namespace lockstep::compiler
