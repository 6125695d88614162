#include "strides.hpp"

#include "local_arrays.hpp"
#include "short_indices.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned deepest = 8;
constexpr int64_t longest_stride = 1 << 20;

bool is_sum(const Value* value) { return match(value, m_AddLike(m_Value(), m_Value())); }

/// What is known of a linear value's base, which is its value in the first lane even if that lane does not run.
/// LLVM's own analyses will not do: they trust promises that hold only for the lanes that run.
struct base_facts {
  const shapes& known;
  unsigned lanes;

  [[nodiscard]] unsigned low_zeros(const Value* value, unsigned depth = 0) const {
    const auto* const instruction = dyn_cast<Instruction>(value);
    if (known[value].is_uniform()) {
      if (!value->getType()->isIntegerTy()) return 0;
      return computeKnownBits(value, DataLayout("")).countMinTrailingZeros();
    }
    if (instruction == nullptr || step_of(value) == step::lane) return Log2_32(lanes);
    if (depth == deepest || !known[value].is_exact()) return 0;
    const auto of = [&](unsigned operand) { return low_zeros(instruction->getOperand(operand), depth + 1); };
    if (is_sum(value) || instruction->getOpcode() == Instruction::Sub) return std::min(of(0), of(1));
    if (instruction->getOpcode() == Instruction::Xor) return std::min(of(0), of(1));
    if (isa<TruncInst>(value) || instruction->getOpcode() == Instruction::And) return of(0);
    return isa<ZExtInst, SExtInst>(value) ? of(0) : 0;
  }

  [[nodiscard]] ConstantRange range(const Value* value, unsigned depth = 0) const {
    const unsigned bits = value->getType()->getIntegerBitWidth();
    const bool uniform = known[value].is_uniform();
    if (!uniform && isa<Argument>(value)) return {APInt(bits, 0), APInt(bits, most_threads - lanes + 1)};
    if (step_of(value) == step::lane) return {APInt(bits, 0)};
    ConstantRange trusted = uniform ? computeConstantRange(value, false) : ConstantRange::getFull(bits);
    const auto* const instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || depth == deepest || !known[value].is_exact()) return trusted;
    const auto of = [&](unsigned operand) { return range(instruction->getOperand(operand), depth + 1); };
    if (is_sum(value)) return of(0).add(of(1)).intersectWith(trusted);
    if (const auto* const binary = dyn_cast<BinaryOperator>(value)) {
      return of(0).binaryOp(binary->getOpcode(), of(1)).intersectWith(trusted);
    }
    if (isa<TruncInst>(value) || (uniform && isa<ZExtInst, SExtInst>(value))) {
      return of(0).castOp(cast<CastInst>(value)->getOpcode(), bits);
    }
    return trusted;
  }

  /// Whether `value` is the lane's number plus a multiple of the lanes.
  [[nodiscard]] bool counts_lanes(const Value* value) const {
    return known[value].is_exact() && known[value].stride == 1 && low_zeros(value) >= Log2_32(lanes);
  }

  /// A test such as `threadIdx.x < 32`, which never parts a gang.
  [[nodiscard]] bool falls_between_gangs(const ICmpInst& test) const {
    const bool swapped = known[test.getOperand(0)].is_uniform();
    const Value* const bound = test.getOperand(swapped ? 0 : 1);
    const CmpInst::Predicate predicate = swapped ? test.getSwappedPredicate() : test.getPredicate();
    if (test.isEquality() || !counts_lanes(test.getOperand(swapped ? 1 : 0)) || !known[bound].is_uniform())
      return false;
    if (ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate)) return low_zeros(bound) >= Log2_32(lanes);
    const APInt* constant = nullptr;
    return match(bound, m_APInt(constant)) && constant->countr_one() >= Log2_32(lanes);
  }
};

shape shape_of_address(const GetElementPtrInst& address, const shapes& known) {
  offset_scales scales;
  APInt offset(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, scales, offset)) return shape::varying();
  shape found = known[address.getPointerOperand()];
  for (const auto& [index, scale] : scales) {
    const shape term = known[index];
    if (term.is_uniform()) continue;
    if (!index->getType()->isIntegerTy(64) || scale.abs().ugt(longest_stride)) return shape::varying();
    found.stride += term.stride * scale.getSExtValue();
    found.guarded |= term.guarded;
  }
  return found;
}

bool widens_exactly(const Value* value, bool is_signed, const shapes& known, unsigned lanes, unsigned depth = 0) {
  if (never_wraps(value, is_signed, known, lanes)) return true;
  const BinaryOperator* const parts = widens_by_operands(value, is_signed);
  return parts != nullptr && depth < deepest &&
         all_of(
             parts->operands(),
             [&](const Value* operand) {
               return known[operand].is_exact() && widens_exactly(operand, is_signed, known, lanes, depth + 1);
             });
}

/// Of an instruction whose operands are all linear, and not all uniform.
shape shape_of_arithmetic(const Instruction& instruction, const shapes& known, unsigned lanes) {
  const base_facts facts{known, lanes};
  const Value* const first = instruction.getOperand(0);
  const shape a = known[first];
  const shape b = instruction.getNumOperands() > 1 ? known[instruction.getOperand(1)] : shape::uniform();
  const auto linear = [&](int64_t stride, bool guarded = false) {
    return shape{shape::form::linear, stride, guarded || a.guarded || b.guarded};
  };
  const APInt* constant = nullptr;
  const bool by_constant = instruction.getNumOperands() > 1 && match(instruction.getOperand(1), m_APInt(constant)) &&
                           constant->getBitWidth() <= 64;
  const bool narrow = first->getType()->isIntegerTy() && first->getType()->getIntegerBitWidth() <= 32;

  if (is_sum(&instruction)) return linear(a.stride + b.stride);
  if (const Value* const whole = sign_extended_half(&instruction); whole != nullptr && known[whole].is_linear()) {
    return {shape::form::linear, known[whole].stride, true};
  }
  if (const auto* const extreme = dyn_cast<MinMaxIntrinsic>(&instruction); extreme != nullptr && narrow) {
    return a.is_uniform() || b.is_uniform() ? linear(a.stride + b.stride, true) : shape::varying();
  }
  switch (instruction.getOpcode()) {
    case Instruction::GetElementPtr:
      return shape_of_address(cast<GetElementPtrInst>(instruction), known);
    case Instruction::Sub:
      return linear(a.stride - b.stride);
    case Instruction::Xor:
      if (!by_constant) return shape::varying();
      if (facts.counts_lanes(first) && constant->countr_zero() >= Log2_32(lanes)) return a;
      if (facts.counts_lanes(first) && constant->countr_one() >= Log2_32(lanes)) return linear(-1);
      return constant->isAllOnes() ? linear(-a.stride) : shape::varying();
    case Instruction::Mul:
      return by_constant && constant->abs().ule(longest_stride) ? linear(a.stride * constant->getSExtValue())
                                                                : shape::varying();
    case Instruction::Shl:
      return by_constant && constant->ule(20) ? linear(a.stride * (1 << constant->getZExtValue())) : shape::varying();
    case Instruction::Trunc:
      return a;
    case Instruction::ZExt:
    case Instruction::SExt:
      if (!narrow) return shape::varying();
      if (is_short_index(instruction)) return a;
      return linear(a.stride, !a.is_exact() || !widens_exactly(first, extends_sign(instruction), known, lanes));
    case Instruction::LShr:
    case Instruction::AShr:
      return by_constant && facts.counts_lanes(first) && constant->uge(Log2_32(lanes)) ? shape::uniform()
                                                                                       : shape::varying();
    case Instruction::And:
      if (!by_constant) return masks_a_lane_count(instruction, known, lanes) ? linear(1, true) : shape::varying();
      if (facts.counts_lanes(first) && constant->countr_zero() >= Log2_32(lanes)) return shape::uniform();
      if (facts.counts_lanes(first) && constant->countr_one() >= Log2_32(lanes)) return a;
      return constant->isMask() && !constant->isNegative() && constant->uge(4 * lanes) ? linear(a.stride, true)
                                                                                       : shape::varying();
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem:
      if (a.stride != 1 || !b.is_uniform() || (by_constant && constant->slt(4 * lanes))) return shape::varying();
      return linear(match(&instruction, m_IDiv(m_Value(), m_Value())) ? 0 : 1, true);
    case Instruction::ICmp:
      return facts.falls_between_gangs(cast<ICmpInst>(instruction)) ? shape::uniform() : shape::varying();
    default:
      return shape::varying();
  }
}

/// Whether a gang's lanes all differ, and by so little that no sum of strides can overflow.
bool is_modest(const shape& found, const Type* type, unsigned lanes) {
  if (!found.is_linear() || found.stride == 0) return true;
  const unsigned bits = type->isPointerTy() ? 64 : type->getIntegerBitWidth();
  return bits <= 64 && std::abs(found.stride) <= longest_stride && isIntN(bits, std::abs(found.stride) * lanes);
}

/// The lanes of one mask get one result from a vote or a reduction, and from a shuffle if they name one lane.
shape shape_of_exchange(const CallInst& call, const shapes& known) {
  const StringRef name = callee_name(&call);
  const bool is_shared =
      name.ends_with("shuffle") ? known[call.getArgOperand(2)].is_uniform() : !name.ends_with("match");
  return is_shared && known[call.getArgOperand(0)].is_uniform() ? shape::uniform() : shape::varying();
}

/// Between an index and its neighbour, or a bound. A guard asks that all lanes take one arm, with the stride.
shape shape_of_choice(const Instruction& choice, const shapes& known) {
  const shape a = known[choice.getOperand(1)], b = known[choice.getOperand(2)];
  const int64_t stride = a.stride != 0 ? a.stride : b.stride;
  if (!a.is_linear() || !b.is_linear() || stride == 0 || (b.stride != 0 && b.stride != stride)) return shape::varying();
  return {shape::form::linear, stride,
          a.guarded || b.guarded || a.stride != b.stride || !known[choice.getOperand(0)].is_uniform()};
}

shape shape_in_gang(const Value& value, const shapes& known, unsigned lanes) {
  if (const auto* const given = dyn_cast<Argument>(&value)) {
    return {shape::form::linear, given->getArgNo() == argument::thread_idx ? 1 : 0};
  }
  const auto& instruction = cast<Instruction>(value);
  if (const auto* const array = dyn_cast<AllocaInst>(&value)) {
    return {shape::form::linear, static_cast<int64_t>(lane_distance(*array))};
  }
  const step which = step_of(&value);
  if (which == step::lane) return {shape::form::linear, 1};
  if (which == step::active || which == step::ballot || which == step::least ||
      (which == step::read_lane && known[instruction.getOperand(1)].is_uniform())) {
    return shape::uniform();
  }
  if (which == step::exchange) return shape_of_exchange(cast<CallInst>(instruction), known);
  if (is_repeatable(instruction) && known.has_uniform_operands(instruction)) return shape::uniform();
  if (runs_for_each_thread(instruction) || which == step::result) return shape::varying();
  if (known.has_uniform_operands(instruction)) return shape::uniform();

  if (const Use* const usual = guarded_choice(instruction, known)) return known[usual->get()];
  if (isa<SelectInst>(value)) return shape_of_choice(instruction, known);

  const auto is_linear = [&](const Value* operand) { return known[operand].is_linear(); };
  const auto is_level = [&](const Value* operand) { return is_linear(operand) && known[operand].stride == 0; };
  if (all_of(instruction.operands(), is_level)) {
    const bool harmless = instruction.isIntDivRem()
                              ? known[instruction.getOperand(1)].is_uniform()
                              : isa<BinaryOperator, CastInst, GetElementPtrInst, LoadInst>(instruction);
    return harmless && value.getType()->isIntOrPtrTy() ? shape{shape::form::linear, 0, true} : shape::varying();
  }
  if (!value.getType()->isIntOrPtrTy()) return shape::varying();
  if (!all_of(instruction.operands(), is_linear) && sign_extended_half(&value) == nullptr) return shape::varying();
  const shape found = shape_of_arithmetic(instruction, known, lanes);
  return is_modest(found, value.getType(), lanes) ? found : shape::varying();
}

}  // namespace

bool never_wraps(const Value* value, bool is_signed, const shapes& known, unsigned lanes) {
  const base_facts facts{known, lanes};
  if (known[value].is_uniform() || facts.counts_lanes(value)) return true;
  const ConstantRange base = facts.range(value);
  const unsigned bits = base.getBitWidth();
  if (!known[value].is_exact() || base.isEmptySet()) return false;
  const int64_t span = known[value].stride * (lanes - 1);
  const auto fits = [&](int64_t lane) { return is_signed ? isIntN(bits, lane) : lane >= 0 && isUIntN(bits, lane); };
  const APInt least = is_signed ? base.getSignedMin().sext(64) : base.getUnsignedMin().zext(64);
  const APInt most = is_signed ? base.getSignedMax().sext(64) : base.getUnsignedMax().zext(64);
  return fits(least.getSExtValue() + span) && fits(most.getSExtValue() + span);
}

const BinaryOperator* widens_by_operands(const Value* value, bool is_signed) {
  const auto* const binary = dyn_cast<BinaryOperator>(value);
  if (binary == nullptr) return nullptr;
  if (binary->getOpcode() == Instruction::Or) return is_sum(binary) ? binary : nullptr;
  if (!isa<OverflowingBinaryOperator>(binary) ||
      !(is_signed ? binary->hasNoSignedWrap() : binary->hasNoUnsignedWrap())) {
    return nullptr;
  }
  // A stride is signed, and so is the factor that made it.
  const bool flips =
      binary->getOpcode() == Instruction::Mul && !is_signed && !match(binary->getOperand(1), m_NonNegative());
  return flips ? nullptr : binary;
}

bool masks_a_lane_count(const Instruction& instruction, const shapes& known, unsigned lanes) {
  if (instruction.getOpcode() != Instruction::And || isa<Constant>(instruction.getOperand(1))) return false;
  const bool swapped = known[instruction.getOperand(0)].is_uniform();
  return known[instruction.getOperand(swapped ? 0 : 1)].is_uniform() &&
         base_facts{known, lanes}.counts_lanes(instruction.getOperand(swapped ? 1 : 0));
}

Value* sign_extended_half(const Value* value) {
  Value* whole = nullptr;
  const bool found = value->getType()->isIntegerTy(64) &&
                     match(value, m_AShr(m_Shl(m_Value(whole), m_SpecificInt(32)), m_SpecificInt(32)));
  return found ? whole : nullptr;
}

const Use* guarded_choice(const Instruction& instruction, const shapes& known) {
  if (!isa<SelectInst>(instruction) || !known[instruction.getOperand(0)].is_uniform()) return nullptr;
  for (const unsigned arm : {2, 1}) {
    if (const shape found = known[instruction.getOperand(arm)]; found.is_linear() && found.guarded)
      return &instruction.getOperandUse(arm);
  }
  return nullptr;
}

shapes shapes_in_gang(const control_flow& flow, unsigned lanes) {
  return {flow, [&](const Value& value, const shapes& known) { return shape_in_gang(value, known, lanes); }};
}

}  // namespace lockstep::compiler
