#include "finish/bind.hpp"

#include <llvm/IR/ReplaceConstant.h>

#include "marks.hpp"
#include "programs/abi.hpp"

namespace lockstep::compiler {
namespace {

using detail::cpu::kernel_context;

constexpr std::array<StringLiteral, static_cast<size_t>(detail::cpu::service::count)> service_names{
#define LOCKSTEP_SERVICE(name) #name,
#define LOCKSTEP_CHECK(name) #name,
#include "programs/services.inc"
};

FunctionType* with_context(const FunctionType* type) {
  SmallVector<Type*> parameters{PointerType::getUnqual(type->getContext())};
  append_range(parameters, type->params());
  return FunctionType::get(type->getReturnType(), parameters, type->isVarArg());
}

/// What it does to memory is no longer only what these say.
AttributeList with_context(const AttributeList& old, size_t count, LLVMContext& context) {
  SmallVector<AttributeSet> parameters(1);
  for (unsigned i = 0; i < count; ++i) parameters.push_back(old.getParamAttrs(i));
  return AttributeList::get(context, old.getFnAttrs().removeAttribute(context, Attribute::Memory), old.getRetAttrs(),
                            parameters);
}

void add_context_parameter(Function& old) {
  Function* const made = Function::Create(with_context(old.getFunctionType()), old.getLinkage(), "", old.getParent());
  made->copyAttributesFrom(&old);
  made->setAttributes(with_context(old.getAttributes(), old.arg_size(), old.getContext()));
  made->setSubprogram(old.getSubprogram());
  made->takeName(&old);
  made->splice(made->end(), &old);
  for (Argument& each : old.args()) each.replaceAllUsesWith(made->getArg(each.getArgNo() + 1));
  old.replaceAllUsesWith(made);
  old.eraseFromParent();
}

void pass_context(CallInst& call) {
  SmallVector<Value*> arguments{call.getFunction()->getArg(0)};
  append_range(arguments, call.args());
  CallInst* const made =
      IRBuilder<>(&call).CreateCall(with_context(call.getFunctionType()), call.getCalledOperand(), arguments);
  made->setAttributes(with_context(call.getAttributes(), call.arg_size(), call.getContext()));
  made->setCallingConv(call.getCallingConv());
  replace(call, made);
}

/// Builds reads of the context.
class context_reader : public IRBuilder<> {
 public:
  using IRBuilder::IRBuilder;

  Value* member(size_t offset) { return entry(GetInsertBlock()->getParent()->getArg(0), offset / sizeof(void*)); }
  Value* symbol(uint64_t number) { return entry(member(offsetof(kernel_context, symbols)), number); }
  Value* service(size_t number) { return entry(member(offsetof(kernel_context, services)), number); }
  Value* index_address(const Value* number) {
    return member(offsetof(kernel_context, indices) + sizeof(void*) * (cast<ConstantInt>(number)->getZExtValue() / 3));
  }
  Value* shared(uint64_t offset) {
    return CreateConstInBoundsGEP1_64(getInt8Ty(), member(offsetof(kernel_context, shared)), offset);
  }

 private:
  Value* entry(Value* table, uint64_t number) {
    return CreateLoad(getPtrTy(), CreateConstInBoundsGEP1_64(getPtrTy(), table, number));
  }
};

/// Replaces the uses of `object` in code, but for direct calls, by what `find` makes once in each function.
void replace_in_code(GlobalObject& object, function_ref<Value*(context_reader&)> find) {
  convertUsersOfConstantsToInstructions({&object});
  DenseMap<Function*, Value*> found;
  for (Use& use : make_early_inc_range(object.uses())) {
    auto* const user = dyn_cast<Instruction>(use.getUser());
    if (user == nullptr || (isa<CallInst>(user) && cast<CallInst>(user)->isCallee(&use))) continue;
    Value*& address = found[user->getFunction()];
    if (address == nullptr) {
      context_reader builder(&*user->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      address = find(builder);
    }
    use.set(address);
  }
}

Value* checked_shared_address(context_reader& builder, const GlobalVariable& variable) {
  if (variable.getName() == dynamic_shared_name)
    return call_named(builder, "lockstep_check_dynamic_shared", builder.getPtrTy());
  return call_named(builder, "lockstep_check_shared_variable", builder.getPtrTy(),
                    {builder.member(offsetof(kernel_context, symbols)),
                     builder.getInt32(static_cast<unsigned>(number_of(&variable, mark::shared))),
                     builder.getInt64(bytes_of(variable)), builder.getInt64(alignment_of(variable).value()),
                     builder.CreateGlobalString(title_of(variable)),
                     builder.CreateGlobalString(mark_of(&variable, mark::place).getValueAsString())});
}

void bind_shared_variables(Module& module, bool checked) {
  std::vector<GlobalVariable*> variables;
  for (GlobalVariable& each : module.globals()) {
    if (has_mark(&each, mark::shared)) variables.push_back(&each);
  }
  uint64_t end = std::max<uint64_t>(detail::cpu::static_shared_offset, flag_of(module, mark::agreed_end));
  for (GlobalVariable* each : variables) {
    uint64_t offset =
        each->getName() == dynamic_shared_name ? detail::cpu::dynamic_shared_offset : number_of(each, mark::offset);
    if (offset == 0) {
      // A vector that starts a variable then lies in one line of the cache.
      offset = alignTo(end, std::max(alignment_of(*each), Align(bytes_of(*each) >= 64 ? 64 : 16)));
      end = offset + bytes_of(*each);
    }
    if (end > detail::cpu::dynamic_shared_offset)
      throw std::runtime_error(
          "the shared variables of a kernel and of the functions that it may call take too much memory");
    replace_in_code(*each, [&](context_reader& builder) {
      return checked ? checked_shared_address(builder, *each) : builder.shared(offset);
    });
  }
}

void bind_call(CallInst& call) {
  context_reader builder(&call);
  const StringRef name = callee_name(&call);
  if (name == "lockstep_shared_arena") return replace(call, builder.shared(0));
  if (name == "lockstep_index_address") return replace(call, builder.index_address(call.getArgOperand(0)));
  if (name == "lockstep_device_index") {
    const uint64_t axis = cast<ConstantInt>(call.getArgOperand(0))->getZExtValue() % 3;
    Value* const address =
        builder.CreateConstGEP1_64(call.getType(), builder.index_address(call.getArgOperand(0)), axis);
    return replace(call, builder.CreateLoad(call.getType(), address));
  }
  if (const auto* const found = find(service_names, name); found != service_names.end()) {
    call.setCalledOperand(builder.service(static_cast<size_t>(found - service_names.begin())));
  } else if (!call.isInlineAsm() && (name.empty() || !cast<Function>(call.getCalledOperand())->isDeclaration())) {
    pass_context(call);
  }
}

}  // namespace

void bind_to_context(Module& module, bool checked) {
  std::vector<Function*> defined;
  for (Function& function : module) {
    if (!function.isDeclaration()) defined.push_back(&function);
  }
  for (Function* function : defined) add_context_parameter(*function);
  bind_shared_variables(module, checked);
  for (Function& function : module) {
    for (CallInst* call : all_of_kind<CallInst>(function)) bind_call(*call);
  }
  for (GlobalObject& object : module.global_objects()) {
    if (has_mark(&object, mark::symbol))
      replace_in_code(object,
                      [&](context_reader& builder) { return builder.symbol(number_of(&object, mark::symbol)); });
  }
}

}  // namespace lockstep::compiler
