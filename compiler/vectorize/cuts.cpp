#include "cuts.hpp"

#include "finish/atomics.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

/// The address and the bytes of a load or store of consecutive elements.
std::pair<Value*, uint64_t> run_of(Instruction& instruction) {
  Value* address = getLoadStorePointerOperand(&instruction);
  Value* values = isa<StoreInst>(instruction) ? instruction.getOperand(0) : &instruction;
  if (address == nullptr && !match(&instruction, m_Intrinsic<Intrinsic::masked_load>(m_Value(address))) &&
      !match(&instruction, m_Intrinsic<Intrinsic::masked_store>(m_Value(values), m_Value(address)))) {
    return {};
  }
  if (!values->getType()->isVectorTy()) return {};
  return {address, instruction.getDataLayout().getTypeStoreSize(values->getType())};
}

/// Works out what a value will be some turns from now, where that depends on an index that gangs do not share, or
/// with `any_index` on any that the loop counts.
class forecast {
 public:
  forecast(const Loop& loop, const shapes& known, bool any_index) : loop_(loop), known_(known), any_index_(any_index) {}

  [[nodiscard]] bool covers(Value* value) const { return strides(value, 0).value_or(false); }

  Value* ahead(Value* value, IRBuilder<>& builder) const {
    constexpr unsigned turns = 4;
    if (loop_.isLoopInvariant(value)) return value;
    if (auto* const phi = dyn_cast<PHINode>(value)) {
      Instruction* const next = increment_of(*phi);
      for (unsigned turn = 0; turn < turns; ++turn) {
        Instruction* const again = builder.Insert(next->clone());
        again->dropPoisonGeneratingFlags();
        again->replaceUsesOfWith(phi, value);
        value = again;
      }
      return value;
    }
    Instruction* const later = cast<Instruction>(value)->clone();
    later->dropPoisonGeneratingFlags();
    for (Use& use : later->operands()) use.set(ahead(use.get(), builder));
    return builder.Insert(later);
  }

 private:
  [[nodiscard]] Instruction* increment_of(const PHINode& phi) const {
    if (phi.getParent() != loop_.getHeader()) return nullptr;
    auto* const next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop_.getLoopLatch()));
    if (next == nullptr || (next->getOpcode() != Instruction::Add && !isa<GetElementPtrInst>(next))) return nullptr;
    const auto is_steady = [&](const Value* operand) { return operand == &phi || loop_.isLoopInvariant(operand); };
    return all_of(next->operands(), is_steady) ? next : nullptr;
  }

  /// Nothing if it cannot be forecast.
  [[nodiscard]] std::optional<bool> strides(Value* value, unsigned depth) const {
    constexpr unsigned deepest = 6;
    if (loop_.isLoopInvariant(value)) return false;
    if (const auto* const phi = dyn_cast<PHINode>(value)) {
      const Instruction* const next = increment_of(*phi);
      if (next == nullptr) return std::nullopt;
      const bool is_short = all_of(drop_begin(next->operands()), [](const Value* step) {
        return isa<ConstantInt>(step) && cast<ConstantInt>(step)->getValue().abs().ule(warp_lanes);
      });
      return any_index_ || (!is_short && !known_[phi].is_uniform());
    }
    const auto* const instruction = cast<Instruction>(value);
    if (depth == deepest || !isa<BinaryOperator, CastInst, FreezeInst, GetElementPtrInst>(value) ||
        instruction->isIntDivRem()) {
      return std::nullopt;
    }
    bool found = false;
    for (Value* operand : instruction->operands()) {
      const std::optional<bool> part = strides(operand, depth + 1);
      if (!part) return std::nullopt;
      found |= *part;
    }
    return found;
  }

  const Loop& loop_;
  const shapes& known_;
  bool any_index_;
};

/// Whether each turn writes a new vector of global memory, as when a thread goes down a column.
bool sweeps(const Loop& loop, const shapes& known) {
  const forecast later(loop, known, true);
  const auto writes_further_on = [&](Instruction& each) {
    Value* const address = each.mayWriteToMemory() ? run_of(each).first : nullptr;
    if (address == nullptr || is_in_shared_memory(address) || !later.covers(address)) return false;
    return !isa<AllocaInst, Argument>(getUnderlyingObject(address, 0));
  };
  return loop.isInnermost() &&
         any_of(loop.blocks(), [&](BasicBlock* block) { return any_of(*block, writes_further_on); });
}

}  // namespace

shape shape_among_gangs(const Value& value, const shapes& known) {
  if (const auto* const given = dyn_cast<Argument>(&value)) {
    const unsigned number = given->getArgNo();
    return number - argument::thread_idx < 3 || number >= argument::mask ? shape::varying() : shape::uniform();
  }
  const auto& instruction = cast<Instruction>(value);
  const bool own =
      isa<AllocaInst>(instruction) || (instruction.mayReadOrWriteMemory() && !reads_arguments(instruction));
  return !own && known.has_uniform_operands(instruction) ? shape::uniform() : shape::varying();
}

// Only outermost loops: in an inner one, gangs in different turns of the outer could meet at the pause.
unsigned pause_in_striding_loops(Function& gang) {
  const control_flow flow(gang);
  const shapes known(flow, shape_among_gangs);
  unsigned paused = 0;
  for (const Loop* loop : flow.loops) {
    const auto pauses = [](const BasicBlock* block) {
      return any_of(*block, [](const Instruction& each) { return step_of(&each) == step::pause; });
    };
    if (has_barrier(*loop) || any_of(loop->blocks(), pauses)) continue;
    const forecast later(*loop, known, sweeps(*loop, known));
    SmallPtrSet<Value*, 8> fetched;
    for (BasicBlock* block : loop->blocks()) {
      for (Instruction& instruction : *block) {
        const auto [address, bytes] = run_of(instruction);
        if (address == nullptr || !later.covers(address) || !fetched.insert(address).second) continue;
        IRBuilder<> builder(&instruction);
        Value* const start = later.ahead(address, builder);
        for (uint64_t line = 0; line < bytes; line += 64) prefetch(builder, start, line, cache::second);
      }
    }
    if (fetched.empty()) continue;
    IRBuilder<> builder(&*loop->getHeader()->getFirstNonPHIIt());
    builder.CreateCall(opaque_step(*gang.getParent(), step::pause, FunctionType::get(builder.getVoidTy(), false)));
    ++paused;
  }
  return paused;
}

std::vector<cut> make_cuts(Function& gang) {
  std::vector<CallInst*> calls;
  for (const step which : {step::pause, step::barrier}) {
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&gang)) {
      for (Instruction& each : *block) {
        if (step_of(&each) == which) calls.push_back(cast<CallInst>(&each));
      }
    }
  }
  std::vector<cut> cuts;
  for (CallInst* call : calls) {
    BasicBlock* const before = call->getParent();
    cuts.push_back({before, before->splitBasicBlock(call), !is_barrier(*call)});
    call->eraseFromParent();
  }
  return cuts;
}

unsigned cut_after(const BasicBlock* block, ArrayRef<cut> cuts) {
  return static_cast<unsigned>(find_if(cuts, [&](const cut& each) { return each.before == block; }) - cuts.begin());
}

SetVector<BasicBlock*> blocks_up_to_cuts(ArrayRef<BasicBlock*> starts, ArrayRef<cut> cuts) {
  SetVector<BasicBlock*> found(starts.begin(), starts.end());
  for (size_t next = 0; next < found.size(); ++next) {
    if (cut_after(found[next], cuts) == cuts.size()) found.insert(succ_begin(found[next]), succ_end(found[next]));
  }
  return found;
}

}  // namespace lockstep::compiler
