#include "steps.hpp"

#include <array>

namespace lockstep::split {
namespace {

constexpr StringLiteral header_prefix = "lockstep_split_";
constexpr StringLiteral opaque_prefix = "lockstep.split.";

/// In the order of `step`.
constexpr std::array<StringLiteral, 11> step_names{
    "none", "run", "meets", "active", "barrier", "lane", "ballot", "read_lane", "indivisible", "known_shared", "pause"};

/// In the order of their arguments.
constexpr std::array<StringLiteral, 4> index_symbols{"_ZN12lockstep_cpu9threadIdxE", "_ZN12lockstep_cpu8blockIdxE",
                                                     "_ZN12lockstep_cpu8blockDimE", "_ZN12lockstep_cpu7gridDimE"};

}  // namespace

step step_of(const Value* value) {
  const auto* const call = dyn_cast<CallBase>(value);
  if (call == nullptr || call->getCalledFunction() == nullptr) return step::none;
  StringRef name = call->getCalledFunction()->getName();
  if (!name.consume_front(header_prefix) && !name.consume_front(opaque_prefix)) return step::none;
  const auto* const found = find(step_names, name);
  return found == step_names.end() ? step::none : static_cast<step>(found - step_names.begin());
}

Function* opaque_step(Module& module, step which, FunctionType* type) {
  const std::string name = (opaque_prefix + step_names.at(static_cast<size_t>(which))).str();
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

Value* index_address(IRBuilder<>& builder, unsigned index) {
  Module& module = *builder.GetInsertBlock()->getModule();
  auto* const variable = cast<GlobalVariable>(module.getOrInsertGlobal(
      index_symbols.at((index - argument::thread_idx) / 3), ArrayType::get(builder.getInt32Ty(), 3)));
  if (!variable->isThreadLocal()) variable->setThreadLocal(true);
  return builder.CreateThreadLocalAddress(variable);
}

std::optional<unsigned> index_of(const Value* variable) {
  const auto* const found = find(index_symbols, variable->getName());
  if (!isa<GlobalVariable>(variable) || found == index_symbols.end()) return std::nullopt;
  return argument::thread_idx + 3 * static_cast<unsigned>(found - index_symbols.begin());
}

void prefetch(IRBuilder<>& builder, Value* base, uint64_t offset, cache into) {
  Value* const to_read = builder.getInt32(0);
  Value* const data = builder.getInt32(1);
  builder.CreateIntrinsic(Intrinsic::prefetch, {base->getType()},
                          {builder.CreatePtrAdd(base, builder.getInt64(offset)), to_read,
                           builder.getInt32(static_cast<unsigned>(into)), data});
}

std::string plain_name(StringRef demangled) {
  constexpr StringLiteral nameless = "(anonymous namespace)::";
  std::string name = demangled.str();
  for (size_t at = 0; (at = name.find(nameless)) != std::string::npos;) name.erase(at, nameless.size());
  return name.substr(0, name.find('('));
}

bool reads_arguments(const Instruction& instruction) {
  const auto* const load = dyn_cast<LoadInst>(&instruction);
  return load != nullptr &&
         load->getPointerOperand()->stripInBoundsConstantOffsets() == load->getFunction()->getArg(argument::body);
}

}  // namespace lockstep::split
