#include "safety.hpp"

#include "finish/effects.hpp"
#include "link/link.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// The most that one thread's arrays may take.
constexpr uint64_t most_local_bytes = 32768;

std::string objection_to(const CallInst& call) {
  Function* const callee = call.getCalledFunction();
  if (callee == nullptr) {
    return call.isInlineAsm() || flag_of(*call.getModule(), mark::waits_by_pointer) != 0
               ? "it calls through a pointer, perhaps to a function that waits for other threads"
               : "";
  }
  if (const auto* const bytes = dyn_cast<MemIntrinsic>(&call))
    return bytes->isVolatile() ? "it has a volatile copy" : "";
  if (callee->getName() == "lockstep_device_named_barrier") return "it has a named barrier";
  if (callee->isIntrinsic() && is_contained({Intrinsic::stacksave, Intrinsic::stackrestore}, callee->getIntrinsicID()))
    return "it has an array of a size that is not constant";
  if (callee->isDeclaration() || is_indivisible(call)) return "";
  const auto waits = [&](const GlobalObject* each) {
    return isa<Function>(each) && any_of(instructions(*cast<Function>(each)), [&](const Instruction& inner) {
             return needs_a_fiber(inner) || (isa<CallInst>(inner) && cast<CallInst>(inner).isIndirectCall() &&
                                             flag_of(*call.getModule(), mark::waits_by_pointer) != 0);
           });
  };
  return any_of(reached_from({callee}), waits)
             ? "it calls " + title_of(*callee) + ", which may wait for other threads, and is recursive or too large"
             : "";
}

std::string objection_to(const Instruction& instruction) {
  if (const auto* const call = dyn_cast<CallInst>(&instruction)) return objection_to(*call);
  if (instruction.isTerminator() && !isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(instruction)) {
    return "it has a computed jump";
  }
  return "";
}

bool fits_a_lane(const Type* type) {
  return type->isVoidTy() || type->isLabelTy() || type->isMetadataTy() || type->isPointerTy() || type->isFloatTy() ||
         type->isDoubleTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 128);
}

}  // namespace

std::optional<refusal> check_effects(Function& thread) {
  if (thread.getInstructionCount() > most_vector_instructions) return refusal{"it is too large", {}};
  // A call says most about the cause.
  std::optional<refusal> found;
  for (const Instruction& instruction : instructions(thread)) {
    const std::string reason = objection_to(instruction);
    if (reason.empty()) continue;
    if (isa<CallInst>(instruction)) return refusal{reason, instruction.getDebugLoc()};
    if (!found) found = refusal{reason, instruction.getDebugLoc()};
  }
  return found;
}

std::optional<refusal> check_hooks(Function& thread) {
  static const StringMap<StringRef> causes{{"lockstep_check_fence", "a fence"},
                                           {"lockstep_check_volatile_read", "a volatile access"},
                                           {"lockstep_check_volatile_write", "a volatile access"},
                                           {"lockstep_check_atomic", "an atomic that may pass a flag or a lock"},
                                           {"lockstep_wait_for_grid", "a grid barrier"},
                                           {"lockstep_device_begin_copy", "an asynchronous copy"},
                                           {"lockstep_step_operate", "an operation on matrices"}};
  for (const Instruction& each : instructions(thread)) {
    const StringRef cause = gives_way(each) ? "a sleep or a clock" : causes.lookup(callee_name(&each));
    if (!cause.empty()) return refusal{"it is checked, and has " + cause.str(), each.getDebugLoc(), true};
  }
  return std::nullopt;
}

std::optional<refusal> check_values(Function& thread) {
  uint64_t local_bytes = 0;
  for (const Instruction& instruction : instructions(thread)) {
    const auto fits = [](const Value* value) { return fits_a_lane(value->getType()); };
    if (!fits(&instruction) || !all_of(instruction.operands(), fits)) {
      return refusal{"it has a value of a type that does not fit a lane, such as a vector", instruction.getDebugLoc()};
    }
    if (const auto* const array = dyn_cast<AllocaInst>(&instruction)) {
      const std::optional<TypeSize> bytes = array->getAllocationSize(thread.getDataLayout());
      local_bytes += bytes.value_or(TypeSize::getZero());
      if (!array->isStaticAlloca() || array->getAlign() > 64 || local_bytes > most_local_bytes) {
        return refusal{"a thread's arrays take more than " + std::to_string(most_local_bytes) + " bytes", {}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::compiler
