#include "steps.hpp"

#include <array>

#include <lockstep/cpu/poll_kind.hpp>

#include "lower/mathematics.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral step_prefix = "lockstep_step_";

/// In the order of `step`.
constexpr std::array<StringLiteral, 12> step_names{"none",      "barrier",  "lane", "active",  "ballot", "least",
                                                   "read_lane", "exchange", "post", "operate", "result", "pause"};

}  // namespace

std::optional<unsigned> exchange_number(const Value* value) {
  constexpr std::array<StringLiteral, 5> names{"sync_warp", "ballot", "shuffle", "match", "reduce"};
  StringRef name = callee_name(value);
  const auto* const found = name.consume_front("lockstep_device_") ? find(names, name) : names.end();
  return found == names.end() ? std::nullopt : std::optional(static_cast<unsigned>(found - names.begin()));
}

step step_of(const Value* value) {
  StringRef name = callee_name(value);
  if (!name.consume_front(step_prefix)) return !name.empty() && exchange_number(value) ? step::exchange : step::none;
  const auto* const found = find(step_names, name);
  return found == step_names.end() ? step::none : static_cast<step>(found - step_names.begin());
}

Function* opaque_step(Module& module, step which, FunctionType* type) {
  const std::string name = (step_prefix + step_names.at(static_cast<size_t>(which))).str();
  auto* const function = cast<Function>(module.getOrInsertFunction(name, type).getCallee());
  function->setDoesNotThrow();
  function->setWillReturn();
  if (which == step::lane) {
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
    function->addRetAttr(range_attribute(module.getContext(), 0, warp_lanes));
  } else {
    function->setConvergent();
    function->addFnAttr(Attribute::NoMerge);
  }
  return function;
}

bool runs_for_each_thread(const Instruction& instruction) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr || isa<IntrinsicInst>(call)) return false;
  const Function* const callee = call->getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration()) return true;
  return step_of(call) == step::none && !call->doesNotAccessMemory() && !is_mathematics(*callee) &&
         callee->getName() != "lockstep_wait_for_grid";
}

bool is_repeatable(const Instruction& instruction) {
  const auto* const call = dyn_cast<CallInst>(&instruction);
  return call != nullptr &&
         (call->hasFnAttr(repeatable_attribute) || callee_name(call) == "lockstep_device_land_copies");
}

bool is_fault(const Instruction& instruction) {
  return is_contained<std::initializer_list<StringRef>>(
      {"lockstep_detail_assert_fail", "lockstep_device_trap", "lockstep_device_fail", "lockstep_device_lacks",
       "lockstep_reach_lacking"},
      callee_name(&instruction));
}

bool gives_way(const Instruction& instruction) {
  const StringRef name = callee_name(&instruction);
  const auto yielded = static_cast<uint64_t>(detail::cpu::poll_kind::yielded);
  return name == "lockstep_device_yield" || name == "lockstep_device_clock" ||
         (name == "lockstep_spin" &&
          PatternMatch::match(instruction.getOperand(0), PatternMatch::m_SpecificInt(yielded)));
}

Value* index_address(IRBuilder<>& builder, unsigned index) {
  CallInst* const address = call_named(builder, "lockstep_index_address", builder.getPtrTy(),
                                       {builder.getInt32(index - argument::thread_idx)});
  address->setDoesNotAccessMemory();
  address->setDoesNotThrow();
  address->addFnAttr(Attribute::WillReturn);
  return address;
}

void prefetch(IRBuilder<>& builder, Value* base, uint64_t offset, cache into) {
  Value* const to_read = builder.getInt32(0);
  Value* const data = builder.getInt32(1);
  builder.CreateIntrinsic(Intrinsic::prefetch, {base->getType()},
                          {builder.CreatePtrAdd(base, builder.getInt64(offset)), to_read,
                           builder.getInt32(static_cast<unsigned>(into)), data});
}

bool reads_arguments(const Instruction& instruction) {
  const auto* const load = dyn_cast<LoadInst>(&instruction);
  return load != nullptr &&
         load->getPointerOperand()->stripInBoundsConstantOffsets() == load->getFunction()->getArg(argument::body);
}

}  // namespace lockstep::compiler
