// The steps that compiler/device/steps.hpp declares, and the arguments of the functions that the vectoriser
// makes.
#pragma once

#include "pipelines.hpp"

namespace lockstep::compiler {

/// An `exchange` is a warp call that has no body yet.
enum class step { none, barrier, lane, active, ballot, least, read_lane, exchange, post, operate, result, pause };

step step_of(const Value* value);

/// Which warp call it is, in the order of turn.hpp and of `warp_call`.
std::optional<unsigned> exchange_number(const Value* value);

/// A declaration that no pass can see through, duplicate, or move across a branch.
Function* opaque_step(Module& module, step which, FunctionType* type);

inline bool is_barrier(const Instruction& instruction) { return step_of(&instruction) == step::barrier; }

inline bool is_warp_call(const Instruction& instruction) {
  return step_of(&instruction) >= step::ballot && step_of(&instruction) <= step::result;
}

inline bool is_meeting(const Instruction& instruction) { return is_barrier(instruction) || is_warp_call(instruction); }

inline bool has_barrier(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) { return any_of(*block, is_barrier); });
}

/// A hook of the checker's that is called once for a gang.
inline bool is_gang_hook(const Value* value) { return callee_name(value).starts_with("lockstep_check_gang_"); }

/// Whether a load or a store takes it as its address.
inline bool is_address(const Use& use) {
  return isa<LoadInst>(use.getUser()) || (isa<StoreInst>(use.getUser()) && use.getOperandNo() == 1);
}

/// Marks a function that holds one atomic, or a loop around one, and runs for one thread at a time.
constexpr StringLiteral indivisible_attribute = "lockstep-indivisible";

inline bool is_indivisible(const Instruction& instruction) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->hasFnAttr(indivisible_attribute);
}

/// A call that is made for each thread, whatever its arguments: of the runtime, or of code that was not inlined.
bool runs_for_each_thread(const Instruction& instruction);

constexpr StringLiteral repeatable_attribute = "lockstep-repeatable";

/// Of those: one call serves all lanes that have the same arguments.
bool is_repeatable(const Instruction& instruction);

/// A call that ends the block with a report, such as that of a failed assertion.
bool is_fault(const Instruction& instruction);

/// A sleep, or a look at the clock.
bool gives_way(const Instruction& instruction);

/// A phi uses its value at the end of the block that it comes from.
inline BasicBlock* block_of(const Use& use) {
  auto* const user = cast<Instruction>(use.getUser());
  return isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent();
}

/// The arguments of a thread function, which is a kernel's code for one thread. Each index has three: x, y and z.
/// A gang function has the same, with the x of its first lane, and then the last two.
namespace argument {
constexpr unsigned body = 0;
constexpr unsigned thread_idx = 1;
constexpr unsigned block_idx = 4;
constexpr unsigned block_dim = 7;
constexpr unsigned grid_dim = 10;
constexpr unsigned mask = 13;    ///< The lanes that hold a thread.
constexpr unsigned locals = 14;  ///< The memory for the lanes' arrays.
}  // namespace argument

constexpr unsigned warp_lanes = 32;
constexpr unsigned most_threads = 1024;

/// The address, in the running operating-system thread, of the index whose first argument is `index`.
Value* index_address(IRBuilder<>& builder, unsigned index);

/// Whether it reads the kernel's arguments, which never change.
bool reads_arguments(const Instruction& instruction);

enum class cache { second = 2, first = 3 };

void prefetch(IRBuilder<>& builder, Value* base, uint64_t offset, cache into);

/// Promises that a 32-bit value is from `least` up to `end`.
inline Attribute range_attribute(LLVMContext& context, unsigned least, unsigned end) {
  return Attribute::get(context, Attribute::Range, ConstantRange(APInt(32, least), APInt(32, end)));
}

/// Why a kernel stays on fibers.
struct refusal {
  std::string reason;
  DebugLoc place;
  bool for_any_shape = false;
};

}  // namespace lockstep::compiler
