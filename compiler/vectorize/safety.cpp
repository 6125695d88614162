#include "safety.hpp"

#include "finish/effects.hpp"
#include "lower/mathematics.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// Larger functions would take too long to compile.
constexpr unsigned most_vector_instructions = 8000;

std::string objection_to(const CallInst& call) {
  const Function* const callee = call.getCalledFunction();
  if (callee == nullptr) return "it makes an indirect call";
  if (step_of(&call) != step::none || runs_for_each_thread(call) || is_fault(call)) return "";
  if (const auto* const bytes = dyn_cast<MemIntrinsic>(&call))
    return bytes->isVolatile() ? "it has a volatile copy" : "";
  if (const auto* const intrinsic = dyn_cast<IntrinsicInst>(&call)) {
    if (intrinsic->isAssumeLikeIntrinsic() || intrinsic->getIntrinsicID() == Intrinsic::prefetch) return "";
  }
  if (callee->isDeclaration() && (call.doesNotAccessMemory() || is_mathematics(*callee))) return "";
  if (!callee->isDeclaration())
    return "it calls " + title_of(*callee) + ", which cannot be inlined: it is recursive or too large";

  StringRef name = callee->getName();
  if (name == "lockstep_device_printf" || name.consume_front("lockstep_detail_")) {
    return "it calls " + (name.ends_with("printf") ? "printf" : name.str()) + ", whose effects are not known";
  }
  if (name.starts_with("lockstep_device_")) return "it needs the scheduler, as a grid barrier and a sleep do";
  return "it calls " + name.str() + ", whose effects are not known";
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

/// Whether its result may come from memory that another thread writes.
bool may_poll(const Instruction& instruction) {
  return instruction.mayReadOrWriteMemory() && !reads_arguments(instruction) && !is_warp_call(instruction);
}

/// Among a block's threads. A kernel without races reads one value from one address, between two barriers.
shape shape_in_block(const Value& value, const shapes& known) {
  if (const auto* const given = dyn_cast<Argument>(&value)) {
    return given->getArgNo() - argument::thread_idx < 3 ? shape::varying() : shape::uniform();
  }
  const auto& instruction = cast<Instruction>(value);
  const bool own = isa<AllocaInst>(instruction) || instruction.isVolatile() || runs_for_each_thread(instruction) ||
                   step_of(&value) != step::none;
  return !own && known.has_uniform_operands(instruction) ? shape::uniform() : shape::varying();
}

/// A `meeting` that some threads may reach while others are on their way to any.
const Instruction* find_unmet(const control_flow& flow, const shapes& among,
                              function_ref<bool(const Instruction&)> meeting) {
  const block_set later = flow.leading_to(meeting);
  for (const auto& [branch, whole] : among.partings()) {
    if (!later.contains(branch)) continue;
    const parting staying = flow.part_at(branch, &later);
    for (const BasicBlock* block : flow.order) {
      if (!staying.controls(block)) continue;
      if (const auto found = find_if(*block, meeting); found != block->end()) return &*found;
    }
  }
  return nullptr;
}

/// A gang runs the blocks that only the edge to `exit` leads to at once, unless it leaves a loop, and the rest last.
const Instruction* find_late_effect(const control_flow& flow, const BasicBlock* from, const BasicBlock* exit) {
  const bool at_once = exit->getSinglePredecessor() == from && flow.loops[from] == nullptr;
  for (const BasicBlock* block : depth_first(exit)) {
    if (at_once && flow.dominators.dominates(exit, block)) continue;
    const auto found =
        find_if(*block, [](const Instruction& each) { return each.mayWriteToMemory() && !is_fault(each); });
    if (found != block->end()) return &*found;
  }
  return nullptr;
}

}  // namespace

bool is_fault(const Instruction& instruction) {
  return is_contained<std::initializer_list<StringRef>>(
      {"lockstep_detail_assert_fail", "lockstep_device_trap", "lockstep_device_fail", "lockstep_device_lacks",
       "lockstep_reach_lacking"},
      callee_name(&instruction));
}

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

// A fiber lets the others run at each of these, where a gang would keep the core.
std::optional<refusal> check_waits(const control_flow& flow) {
  for (const Loop* loop : flow.loops.getLoopsInPreorder()) {
    if (flow.is_counted(*loop, may_poll)) continue;
    const bool always_meets = any_of(loop->blocks(), [&](const BasicBlock* block) {
      return any_of(*block, is_barrier) && flow.dominators.dominates(block, loop->getLoopLatch());
    });
    for (const BasicBlock* block : loop->blocks()) {
      for (const Instruction& each : *block) {
        const bool listens =
            isa<FenceInst>(each) || ((is_indivisible(each) || is_shared_volatile(each)) && !each.use_empty());
        if (listens || (!always_meets && (is_indivisible(each) || is_warp_call(each)))) {
          return refusal{"it may wait for another thread: what it reads decides when this loop ends",
                         each.getDebugLoc()};
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<refusal> check_meetings(const control_flow& flow, const shapes& in_gang) {
  const Instruction* call = find_unmet(flow, in_gang, is_meeting);
  if (call == nullptr) call = find_unmet(flow, shapes(flow, shape_in_block), is_barrier);
  if (call == nullptr) return std::nullopt;
  return refusal{is_barrier(*call) ? "the threads of a block may not reach this barrier together"
                                   : "the lanes of a warp may not reach this warp call together",
                 call->getDebugLoc()};
}

std::optional<refusal> check_departures(const control_flow& flow, const shapes& in_gang) {
  const block_set later = flow.leading_to(is_meeting);
  for (const auto& [branch, whole] : in_gang.partings()) {
    if (!later.contains(branch)) continue;
    const parting staying = flow.part_at(branch, &later);
    const bool some_stay = any_of(successors(branch), [&](const BasicBlock* to) { return later.contains(to); });
    for (const BasicBlock* from : flow.order) {
      if (!some_stay || (from != branch && !staying.controls(from))) continue;
      for (const BasicBlock* to : successors(from)) {
        if (const Instruction* const effect = later.contains(to) ? nullptr : find_late_effect(flow, from, to)) {
          return refusal{"some threads may write this while others are at a barrier or warp call",
                         effect->getDebugLoc()};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace lockstep::compiler
