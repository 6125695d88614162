#include "steps.hpp"

#include <array>

namespace lockstep::compiler {
namespace {

constexpr StringLiteral step_prefix = "lockstep_step_";

/// In the order of `step`.
constexpr std::array<StringLiteral, 10> step_names{"none",      "barrier", "lane",    "active", "ballot",
                                                   "read_lane", "post",    "operate", "result", "pause"};

}  // namespace

step step_of(const Value* value) {
  StringRef name = callee_name(value);
  if (!name.consume_front(step_prefix)) return step::none;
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

bool is_thread_service(const Instruction& instruction) {
  StringRef name = callee_name(&instruction);
  return name.consume_front("lockstep_device_") && (name.ends_with("_copy") || name.ends_with("_copies") ||
                                                    name.ends_with("_texture") || name.ends_with("_surface"));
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
