#include "finish/elementwise.hpp"
#include "finish/prepare.hpp"
#include "lower/mathematics.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

/// An operand of a sum that is a product, or the negative of one.
struct product {
  Instruction* multiplication = nullptr;
  bool negated = false;
};

/// nvcc fuses within a block. It first sinks a product into the one block that uses it, and lifts one out of a loop.
product product_in(Value* operand, const Instruction& sum, const LoopInfo& loops) {
  product found;
  found.negated = match(operand, m_FNeg(m_Value(operand)));
  auto* const candidate = dyn_cast<Instruction>(operand);
  if (candidate == nullptr || candidate->getOpcode() != Instruction::FMul || !candidate->hasAllowContract()) return {};
  if (loops[candidate->getParent()] != loops[sum.getParent()]) return {};
  found.multiplication = candidate;
  return found;
}

Value* negated_if(IRBuilderBase& builder, bool negate, Value* value) {
  return negate ? builder.CreateFNeg(value) : value;
}

bool is_computed(const Value* value) {
  const auto* const instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr) return false;
  if (match(instruction, m_FNeg(m_Value())) || match(instruction, m_FAbs(m_Value())))
    return is_computed(instruction->getOperand(0));
  const StringRef function = mathematical_name(*instruction);
  return isa<BinaryOperator>(instruction) || callee_name(instruction).starts_with("Sleef_") ||
         (!function.empty() && function != "copysign");
}

/// What a value may be, through phis and selects.
struct origins {
  explicit origins(const Value* value) {
    SmallPtrSet<const Value*, 16> seen{value};
    for (SmallVector<const Value*> open{value}; !open.empty();) {
      const Value* const next = open.pop_back_val();
      if (!isa<PHINode, SelectInst>(next)) {
        (is_computed(next) ? computed : other) |=
            !match(next, m_NonNaN()) && !isa<UndefValue, SIToFPInst, UIToFPInst>(next);
        continue;
      }
      for (const Value* operand : cast<User>(next)->operands()) {
        if (operand->getType()->isFloatTy() && seen.insert(operand).second) open.push_back(operand);
      }
    }
  }

  bool computed = false;
  bool other = false;  ///< Bits that are only passed on, and must stay as they are.
};

class nan_canonicaliser {
 public:
  /// The result is ready by `before`.
  Value* canonical(Value* value, Instruction* before) {
    const origins found(value);
    if (!found.computed) return value;
    IRBuilder<> builder(before);
    if (!found.other) {
      Constant* const gpus =
          ConstantFP::get(value->getContext(), APFloat(APFloat::IEEEsingle(), APInt(32, 0x7fffffff)));
      // LLVM drops a choice between a square root and any NaN, if it can see that the test is of that root.
      Value* const tested = match(value, m_Sqrt(m_Value())) ? builder.CreateFAdd(value, value) : value;
      return builder.CreateSelect(builder.CreateFCmpUNO(tested, tested), gpus, value);
    }
    if (Value* const known = twins_.lookup(value)) return known;
    // A twin, so that the arithmetic that goes on from the original does not wait for this.
    Instruction* const twin = IRBuilder<>(cast<Instruction>(value)).Insert(cast<Instruction>(value)->clone());
    twins_[value] = twin;
    auto* const phi = dyn_cast<PHINode>(twin);
    for (unsigned at = phi != nullptr ? 0 : 1; at < twin->getNumOperands(); ++at) {
      if (phi == nullptr) {
        twin->setOperand(at, canonical(twin->getOperand(at), twin));
      } else if (BasicBlock* const from = phi->getIncomingBlock(at);
                 phi->getBasicBlockIndex(from) == static_cast<int>(at)) {
        phi->setIncomingValueForBlock(from, canonical(phi->getIncomingValue(at), from->getTerminator()));
      }
    }
    return twin;
  }

 private:
  DenseMap<Value*, Value*> twins_;
};

bool shows_bits(const Use& use) {
  const auto* const user = cast<Instruction>(use.getUser());
  if (mathematical_name(*user) == "copysign") return true;
  return isa<StoreInst, BitCastInst, ReturnInst, InsertValueInst, InsertElementInst, AtomicRMWInst>(user) ||
         (isa<CallInst>(user) && !isa<IntrinsicInst>(user) && !is_computed(user) && elementwise_name(user).empty());
}

}  // namespace

void fuse_products(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (BinaryOperator* sum : all_of_kind<BinaryOperator>(function)) {
    const bool subtracts = sum->getOpcode() == Instruction::FSub;
    if ((!subtracts && sum->getOpcode() != Instruction::FAdd) || !sum->hasAllowContract()) continue;
    const product left = product_in(sum->getOperand(0), *sum, loops);
    const product right = product_in(sum->getOperand(1), *sum, loops);
    // Of two, it takes the one with fewer uses, and else the first.
    const bool takes_right =
        right.multiplication != nullptr &&
        (left.multiplication == nullptr || right.multiplication->getNumUses() < left.multiplication->getNumUses());
    const product taken = takes_right ? right : left;
    if (taken.multiplication == nullptr) continue;
    IRBuilder<> builder(sum);
    CallInst* const fused = cast<CallInst>(builder.CreateIntrinsic(
        sum->getType(), Intrinsic::fma,
        {negated_if(builder, taken.negated != (takes_right && subtracts), taken.multiplication->getOperand(0)),
         taken.multiplication->getOperand(1),
         negated_if(builder, !takes_right && subtracts, sum->getOperand(takes_right ? 0 : 1))}));
    fused->setHasApproxFunc(sum->hasApproxFunc());
    replace(*sum, fused);
  }
}

void canonicalise_nans(Function& function) {
  nan_canonicaliser nans;
  for (Instruction* user : all_of_kind(function)) {
    for (Use& use : user->operands()) {
      if (use->getType()->isFloatTy() && shows_bits(use)) use.set(nans.canonical(use, user));
    }
  }
}

}  // namespace lockstep::compiler
