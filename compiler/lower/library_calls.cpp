#include "lower/lower.hpp"
#include "lower/mathematics.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// What takes the place of each of the C library's other functions.
constexpr std::array<std::pair<StringLiteral, StringLiteral>, 21> stand_ins{
    {{"vprintf", "lockstep_device_printf"},
     {"__assert_fail", "lockstep_detail_assert_fail"},
     {"malloc", "lockstep_detail_malloc"},
     {"free", "lockstep_detail_free"},
     {"clock", "lockstep_device_clock"},
     {"memcpy", "lockstep_memcpy"},
     {"memset", "lockstep_memset"},
     {"__isnan", "lockstep_isnan"},
     {"__isnanf", "lockstep_isnanf"},
     {"__isinf", "lockstep_isinf"},
     {"__isinff", "lockstep_isinff"},
     {"__finite", "lockstep_finite"},
     {"__finitef", "lockstep_finitef"},
     {"__signbit", "lockstep_signbit"},
     {"__signbitf", "lockstep_signbitf"},
     {"abs", "lockstep_abs"},
     {"labs", "lockstep_labs"},
     {"llabs", "lockstep_labs"},
     {"__cxa_pure_virtual", "lockstep_device_trap"},
     {"__cxa_deleted_virtual", "lockstep_device_trap"},
     {"llvm.trap", "lockstep_device_trap"}}};

/// The calls that stand for atomics which clang has no builtin for.
void lower_atomic_call(CallInst& call, StringRef name) {
  IRBuilder<> builder(&call);
  Value* const address = call.getArgOperand(0);
  Value* const operand = call.getArgOperand(1);
  const auto update = [&](AtomicRMWInst::BinOp what, Value* value) {
    return builder.CreateAtomicRMW(what, address, value, {}, AtomicOrdering::Acquire);
  };
  const auto wide = [&](Value* from) { return builder.CreateLoad(builder.getInt128Ty(), from); };
  if (name == "wide_exchange") {
    builder.CreateStore(update(AtomicRMWInst::Xchg, wide(operand)), operand);
  } else if (name == "wide_compare") {
    Value* const found = builder.CreateAtomicCmpXchg(address, wide(operand), wide(call.getArgOperand(2)), {},
                                                     AtomicOrdering::Acquire, AtomicOrdering::Acquire);
    builder.CreateStore(builder.CreateExtractValue(found, 0), operand);
  } else {
    call.replaceAllUsesWith(update(name == "increment" ? AtomicRMWInst::UIncWrap : AtomicRMWInst::UDecWrap, operand));
  }
  call.eraseFromParent();
}

/// Only a function of the program's own has an address that device code can call.
void give_address_to(Function& provided) {
  Function* const own = Function::Create(provided.getFunctionType(), GlobalValue::InternalLinkage,
                                         provided.getName() + ".own", provided.getParent());
  provided.replaceUsesWithIf(own, [](const Use& use) {
    return !isa<CallBase>(use.getUser()) || !cast<CallBase>(use.getUser())->isCallee(&use);
  });
  IRBuilder<> builder(BasicBlock::Create(provided.getContext(), "", own));
  Value* const result = builder.CreateCall(&provided, SmallVector<Value*>(make_pointer_range(own->args())));
  builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

/// What `function` is, if it is valid to call but not there.
std::string lacking(const Function& function) {
  if (function.getName() == "lockstep_launch_from_kernel") return "a launch from a kernel (dynamic parallelism)";
  if (!function.isDeclaration()) return "";
  if (has_mark(&function, mark::host_only) && !is_provided(function))
    return "a kernel's call of the host's function '" + title_of(function) + "'";
  const bool is_api = has_mark(&function, mark::runtime_api) || function.getName().starts_with("_ZN12lockstep_cpu");
  return is_api ? "a kernel's call of '" + title_of(function) + "'" : "";
}

}  // namespace

bool is_provided(const GlobalValue& value) {
  const auto* const function = dyn_cast<Function>(&value);
  return value.getName().starts_with("lockstep_") || value.getName().starts_with("lockstep.") ||
         value.getName().starts_with("__ubsan_") || has_mark(&value, mark::shared) ||
         (function != nullptr && (function->isIntrinsic() || is_mathematics(*function)));
}

void lower_library_calls(Module& module, diagnostics& report) {
  for (const auto& [name, stand_in] : stand_ins) {
    Function* const declared = module.getFunction(name);
    if (declared == nullptr || !declared->isDeclaration()) continue;
    declared->replaceAllUsesWith(module.getOrInsertFunction(stand_in, declared->getFunctionType()).getCallee());
    declared->eraseFromParent();
  }
  for (Function& function : make_early_inc_range(module)) {
    if (has_mark(&function, mark::clusters) && !function.isDeclaration()) {
      IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      report.lacks(builder, *function.getEntryBlock().getTerminator(),
                   "a kernel with __cluster_dims__ (thread block clusters)");
    }
    if (StringRef name = function.getName(); name.consume_front("lockstep_atomic_")) {
      while (!function.use_empty()) lower_atomic_call(*cast<CallInst>(function.user_back()), name);
    }
    const std::string what = lacking(function);
    if (what.empty() && function.isDeclaration() && is_provided(function) && function.hasAddressTaken())
      give_address_to(function);
    if (what.empty()) continue;
    for (User* user : SmallSetVector<User*, 8>(function.user_begin(), function.user_end())) {
      auto* const call = dyn_cast<CallInst>(user);
      if (call == nullptr || call->getCalledOperand() != &function) continue;
      IRBuilder<> builder(call);
      report.lacks(builder, *call, what);
      replace(*call, call->getType()->isVoidTy() ? nullptr : Constant::getNullValue(call->getType()));
    }
    function.replaceAllUsesWith(ConstantPointerNull::get(function.getType()));
    function.eraseFromParent();
  }
}

}  // namespace lockstep::compiler
