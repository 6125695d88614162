// nvcc's --fmad, --ftz and --use_fast_math. Products are fused, and their operands flushed, only once all is inlined.
// Until then the flag `contract` says that an operation may be fused, and `afn` that it flushes.
#include "lower/arithmetic.hpp"
#include "lower/lower.hpp"
#include "lower/mathematics.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

void flush_operands(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  for (Use& use : instruction.operands()) {
    if (use->getType()->isFloatTy()) use.set(flushed(builder, use));
  }
}

/// Those whose fast forms have other domains.
void use_fast_form(Instruction& instruction) {
  const bool divides = instruction.getOpcode() == Instruction::FDiv && !isa<Constant>(instruction.getOperand(1));
  if (!instruction.getType()->isFloatTy() || !(divides || mathematical_name(instruction) == "pow")) return;
  IRBuilder<> builder(&instruction);
  CallInst* const fast = call_named(builder, divides ? "lockstep_fast_divide" : "lockstep_fast_pow",
                                    instruction.getType(), {instruction.getOperand(0), instruction.getOperand(1)});
  replace(instruction, fast);
  flush_operands(*fast);
  flush_result(*fast);
}

}  // namespace

void apply_float_options(Function& function, const arithmetic_options& arithmetic) {
  for (Instruction* instruction : all_of_kind(function)) {
    if (isa<FPMathOperator>(instruction)) instruction->copyFastMathFlags(FastMathFlags());
    if (arithmetic.fast_math) use_fast_form(*instruction);
  }
  for (Instruction* instruction : all_of_kind(function)) {
    const unsigned what = instruction->getOpcode();
    const bool fuses = what == Instruction::FAdd || what == Instruction::FSub || what == Instruction::FMul;
    if (fuses) {
      instruction->setHasAllowContract(true);
      instruction->setHasApproxFunc(arithmetic.ftz && instruction->getType()->isFloatTy());
    } else if (arithmetic.ftz &&
               (what == Instruction::FDiv || isa<FCmpInst, FPExtInst, FPTruncInst>(instruction) ||
                !mathematical_name(*instruction).empty() || callee_name(instruction) == "lockstep_round_float")) {
      flush_operands(*instruction);
      flush_result(*instruction);
    }
  }
}

void mark_as_flushing(Function& function) {
  for (Instruction& each : instructions(function)) {
    if (any_of(each.operands(), [](const Value* operand) { return operand->getType()->isFloatingPointTy(); }))
      each.setMetadata(mark::flushes, MDNode::get(function.getContext(), {}));
  }
}

void forbid_fusing(Function& function) {
  for (Instruction& each : instructions(function)) {
    if (isa<FPMathOperator>(each)) each.setHasAllowContract(false);
  }
}

}  // namespace lockstep::compiler
