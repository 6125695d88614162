#include "lower/lower.hpp"

#include "lower/arithmetic.hpp"
#include "marks.hpp"
#include "ptx/translate.hpp"

namespace lockstep::compiler {

void close_program(Module& module, const pipelines& run) {
  for (GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    const bool host_may_name = isa<GlobalVariable>(object) && !object.hasLocalLinkage() &&
                               !has_mark(&object, mark::shared) && has_mark(&object, mark::place);
    object.setVisibility(GlobalValue::DefaultVisibility);
    object.setLinkage(host_may_name || has_mark(&object, mark::kernel) ? GlobalValue::ExternalLinkage
                                                                       : GlobalValue::InternalLinkage);
  }
  for (GlobalAlias& alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject& object : module.global_objects()) object.setComdat(nullptr);
  run(module, "globaldce");
}

void mend_missing_returns(Function& function) {
  // Nothing may be promised of such a result.
  function.setAttributes(function.getAttributes()
                             .removeRetAttribute(function.getContext(), Attribute::NonNull)
                             .removeRetAttribute(function.getContext(), Attribute::Dereferenceable));
  for (CallBase* call : all_of_kind<CallBase>(function)) {
    call->removeRetAttr(Attribute::NonNull);
    call->removeRetAttr(Attribute::Dereferenceable);
  }
  for (UnreachableInst* end : all_of_kind<UnreachableInst>(function)) {
    const auto* const last = dyn_cast_or_null<CallBase>(end->getPrevNode());
    if (function.doesNotReturn() || (last != nullptr && last->doesNotReturn())) continue;
    Type* const result = function.getReturnType();
    IRBuilder<>(end).CreateRet(result->isVoidTy() ? nullptr : Constant::getNullValue(result));
    end->eraseFromParent();
  }
}

void lower(Module& module, const arithmetic_options& arithmetic, bool relocatable, const pipelines& run,
           diagnostics& report) {
  retarget(module, run);
  if (!relocatable) close_program(module, run);
  for (Function& function : module) {
    mend_missing_returns(function);
    apply_float_options(function, arithmetic);
    saturate_casts(function);
    if (arithmetic.ftz) mark_as_flushing(function);
    clamp_shifts(function);
    make_division_total(function);
  }
  translate_ptx(module, report);
  if (!arithmetic.fmad) for_each(module, forbid_fusing);
  lower_library_calls(module, report);
}

}  // namespace lockstep::compiler
