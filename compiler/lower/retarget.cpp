#include <llvm/IR/AttributeMask.h>

#include "lower/lower.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

constexpr unsigned shared_space = 3;
constexpr unsigned constant_space = 4;

void move_to_generic_space(GlobalVariable& old) {
  auto* const moved = new GlobalVariable(*old.getParent(), old.getValueType(), old.isConstant(), old.getLinkage(),
                                         old.hasInitializer() ? old.getInitializer() : nullptr, "", &old,
                                         GlobalValue::NotThreadLocal, 0);
  moved->copyAttributesFrom(&old);
  moved->copyMetadata(&old, 0);
  moved->setComdat(old.getComdat());
  moved->takeName(&old);
  if (old.getAddressSpace() == shared_space) set_mark(*moved, mark::shared);
  if (old.getAddressSpace() == constant_space) set_mark(*moved, mark::constant);
  old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, old.getType()));
  old.eraseFromParent();
}

void keep_portable_attributes(Function& function) {
  AttributeMask dropped;
  for (const Attribute& each : function.getAttributes().getFnAttrs()) {
    if (each.isStringAttribute() && !each.getKindAsString().starts_with("lockstep-"))
      dropped.addAttribute(each.getKindAsString());
  }
  if (!function.isIntrinsic()) function.removeFnAttrs(dropped);
  function.setCallingConv(CallingConv::C);
  if (function.isDeclaration()) return;
  function.setNotConvergent();
  function.removeFnAttr(Attribute::NoInline);
  // A barrier lets other threads write to what a restricted pointer points to.
  for (Argument& parameter : function.args()) parameter.removeAttr(Attribute::NoAlias);
  for (CallBase* call : all_of_kind<CallBase>(function)) {
    call->setCallingConv(CallingConv::C);
    call->removeFnAttr(Attribute::Convergent);
    call->removeFnAttr(Attribute::NoInline);
  }
}

/// No access on a GPU needs more than 16 bytes, so programs get away with claiming more than they have. CUB does.
void limit_alignments(Function& function) {
  const Align most(16);
  const auto limited = [&](AttributeList attributes, unsigned count) {
    for (unsigned at = 0; at < count; ++at) {
      if (attributes.getParamAlignment(at).valueOrOne() > most && !attributes.hasParamAttr(at, Attribute::ByVal))
        attributes = attributes.addParamAttribute(function.getContext(), {at},
                                                  Attribute::getWithAlignment(function.getContext(), most));
    }
    return attributes.removeRetAttribute(function.getContext(), Attribute::Alignment);
  };
  function.setAttributes(limited(function.getAttributes(), static_cast<unsigned>(function.arg_size())));
  for (Instruction& each : instructions(function)) {
    if (auto* const load = dyn_cast<LoadInst>(&each)) load->setAlignment(std::min(load->getAlign(), most));
    if (auto* const store = dyn_cast<StoreInst>(&each)) store->setAlignment(std::min(store->getAlign(), most));
    if (auto* const call = dyn_cast<CallBase>(&each))
      call->setAttributes(limited(call->getAttributes(), call->arg_size()));
  }
}

}  // namespace

void retarget(Module& module, const pipelines& run) {
  for (const char* const list : {"llvm.global.annotations", "llvm.used", "llvm.compiler.used"}) {
    if (GlobalVariable* const found = module.getNamedGlobal(list)) found->eraseFromParent();
  }
  for (const char* const list : {"nvvm.annotations", "nvvmir.version"}) {
    if (NamedMDNode* const found = module.getNamedMetadata(list)) found->eraseFromParent();
  }
  // Dropping them would else be left to the linker, which refuses those that differ between units.
  if (NamedMDNode* const flags = module.getModuleFlagsMetadata()) {
    const SmallVector<MDNode*> all(flags->operands());
    flags->clearOperands();
    for (MDNode* flag : all) {
      if (!cast<MDString>(flag->getOperand(1))->getString().starts_with("nvvm")) flags->addOperand(flag);
    }
  }
  run.adopt(module);
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    variable.setSection("");
    if (variable.getAddressSpace() != 0) move_to_generic_space(variable);
  }
  for_each(module, keep_portable_attributes);
  for_each(module, limit_alignments);
}

}  // namespace lockstep::compiler
