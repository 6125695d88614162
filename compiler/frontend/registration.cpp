#include "frontend/registration.hpp"

#include <llvm/Transforms/Utils/CtorUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "configuration.hpp"
#include "instrument/instrument.hpp"
#include "lower/lower.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// Before the constructors of all globals, and after their destructors: those may launch kernels.
constexpr int registration_priority = 101;

GlobalVariable* constant_in(Module& module, Constant* value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

/// clang's twin has no value. The checker wants room around it, to tell an overrun from the use of a host's variable.
Constant* make_managed(GlobalVariable& twin, const GlobalVariable& on_device, bool checked) {
  manifest::symbol value;
  if (on_device.hasInitializer()) write_first_value(on_device, value, [](GlobalValue& /*target*/) { return 0; });
  const uint64_t gap = checked ? std::max<uint64_t>(1024, alignment_of(twin).value()) : 0;
  std::string bytes = std::string(gap, '\0') + value.first_value;
  bytes.resize(std::max(bytes_of(twin), bytes_of(on_device)) + 2 * gap);
  Constant* const first_value = ConstantDataArray::getString(twin.getContext(), bytes, false);
  auto* const room = new GlobalVariable(*twin.getParent(), first_value->getType(), false, GlobalValue::InternalLinkage,
                                        first_value, twin.getName() + ".room");
  room->setAlignment(alignment_of(twin));
  IRBuilder<> builder(twin.getContext());
  auto* const inside = cast<Constant>(builder.CreateConstGEP1_64(builder.getInt8Ty(), room, gap));
  GlobalAlias* const made =
      GlobalAlias::create(twin.getValueType(), 0, twin.getLinkage(), "", inside, twin.getParent());
  made->setDSOLocal(twin.isDSOLocal());
  made->takeName(&twin);
  twin.replaceAllUsesWith(made);
  twin.eraseFromParent();
  return made;
}

/// Takes the `host_symbol`s out of the calls that clang has written for CUDA's runtime, and removes those.
std::vector<Constant*> take_symbols(Module& host, const Module& device, bool checked) {
  std::vector<Constant*> symbols;
  if (Function* const registers = host.getFunction("__cuda_register_globals")) {
    for (const CallInst* call : all_of_kind<CallInst>(*registers)) {
      auto* address = cast<Constant>(call->getArgOperand(1));
      StringRef name;
      getConstantStringInfo(call->getArgOperand(2), name);
      const GlobalVariable* const variable = device.getNamedGlobal(name);
      if (variable != nullptr && has_mark(variable, mark::managed))
        address = make_managed(*cast<GlobalVariable>(address), *variable, checked);
      auto* const twin = dyn_cast<GlobalVariable>(address);
      if (twin != nullptr && variable != nullptr && !twin->isConstant()) instrument_twin(*twin, title_of(*variable));
      // nvcc's stub has the kernel's own name, by which C++ files may know it.
      if (auto* const stub = dyn_cast<Function>(address); stub != nullptr && !stub->hasLocalLinkage())
        GlobalAlias::create(name, stub)->setVisibility(stub->getVisibility());
      symbols.push_back(ConstantStruct::getAnon({address, cast<Constant>(call->getArgOperand(2))}));
    }
  }
  optimizeGlobalCtorsList(
      host, [](uint32_t /*priority*/, Function* each) { return each->getName() == "__cuda_module_ctor"; });
  for (GlobalAlias& alias : make_early_inc_range(host.aliases())) {
    if (alias.getName().starts_with("__fatbinwrap")) alias.eraseFromParent();
  }
  for (const char* const name : {"__cuda_module_ctor", "__cuda_module_dtor", "__cuda_register_globals",
                                 "__cuda_fatbin_wrapper", "llvm.global.annotations"}) {
    if (GlobalValue* const found = host.getNamedValue(name)) found->eraseFromParent();
  }
  return symbols;
}

/// A program may hold CUDA's own runtime too.
void rename_launch_calls(Module& host) {
  for (const auto& [theirs, ours] : {std::pair("cudaLaunchKernel", "lockstep_launch_stub"),
                                     std::pair("__cudaPopCallConfiguration", "lockstep_pop_configuration")}) {
    if (Function* const declared = host.getFunction(theirs)) declared->setName(ours);
  }
}

/// A function for both sides may name the indices or call the device's functions, as long as the host does not get
/// there.
void define_device_names(Module& host) {
  for (const StringRef name : index_variables) {
    GlobalVariable* const variable = host.getNamedGlobal(name);
    if (variable == nullptr) continue;
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
    variable->setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function& function : host) {
    if (!function.isDeclaration() ||
        !(function.getName().starts_with("lockstep_atomic_") || function.getName() == "lockstep_device_active_mask" ||
          function.getName() == "lockstep_launch_from_kernel"))
      continue;
    function.setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(host.getContext(), "", &function));
    call_named(builder, "lockstep_device_trap", builder.getVoidTy());
    builder.CreateUnreachable();
  }
}

/// Shows the host's linker what relocatable device code defines and needs. It then takes the members of archives that
/// have it, and refuses what is missing or defined twice.
void mirror_device_symbols(Module& host, const Module& device) {
  Type* const byte = Type::getInt8Ty(host.getContext());
  std::vector<Constant*> needed;
  for (const GlobalValue& each : device.global_values()) {
    const bool is_needed = each.isDeclaration() && !each.use_empty() && !is_provided(each);
    if (!is_needed && (each.isDeclaration() || each.isDiscardableIfUnused())) continue;
    auto* const mirror =
        new GlobalVariable(host, byte, true, each.getLinkage(), is_needed ? nullptr : Constant::getNullValue(byte),
                           each.getName() + ".on_device");
    if (is_needed) needed.push_back(mirror);
  }
  if (!needed.empty()) appendToUsed(host, {constant_in(host, ConstantStruct::getAnon(needed))});
}

Constant* hidden_symbol(Module& host, StringRef name) {
  auto* const variable = cast<GlobalVariable>(host.getOrInsertGlobal(name, Type::getInt8Ty(host.getContext())));
  variable->setVisibility(GlobalValue::HiddenVisibility);
  return variable;
}

Function* function_calling(Module& host, StringRef name, Constant* unit, bool starts_checker) {
  IRBuilder<> builder(host.getContext());
  Function* const made = Function::Create(FunctionType::get(builder.getVoidTy(), false), GlobalValue::InternalLinkage,
                                          name + ".call", host);
  builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", made));
  if (starts_checker) call_named(builder, "lockstep_start_checker", builder.getVoidTy());
  call_named(builder, name, builder.getVoidTy(), {unit});
  builder.CreateRetVoid();
  return made;
}

/// Leaves the image where lockstep-finish finds it, and returns what the runtime needs of it.
std::string set_aside(Module& host, const std::string& image) {
  GlobalVariable* const whole = constant_in(host, ConstantDataArray::getString(host.getContext(), image, false));
  whole->setSection(image_section);
  whole->setMetadata(LLVMContext::MD_exclude, MDNode::get(host.getContext(), {}));
  appendToCompilerUsed(host, {whole});
  const unit_image parts = unit_image::from_bytes(image);
  return unit_image{parts.digest, "", parts.manifest, ""}.to_bytes();
}

}  // namespace

void add_registration(Module& host, const Module& device, const std::string& image, const cuda_settings& cuda) {
  const std::vector<Constant*> symbols = take_symbols(host, device, cuda.checked);
  rename_launch_calls(host);
  define_device_names(host);
  if (cuda.checked) for_each(host, instrument_host);
  if (cuda.relocatable) mirror_device_symbols(host, device);

  IRBuilder<> builder(host.getContext());
  const std::string carried = cuda.ahead_of_time ? set_aside(host, image) : image;
  Constant* const unit = constant_in(
      host,
      ConstantStruct::getAnon(
          {constant_in(host, ConstantDataArray::getString(host.getContext(), carried, false)),
           builder.getInt64(carried.size()), constant_in(host, ConstantStruct::getAnon(host.getContext(), symbols)),
           builder.getInt64(symbols.size()),
           cuda.ahead_of_time ? hidden_symbol(host, "lockstep_finished") : ConstantPointerNull::get(builder.getPtrTy()),
           hidden_symbol(host, "__dso_handle")}));
  appendToGlobalCtors(host, function_calling(host, "lockstep_add_unit", unit, cuda.checked), registration_priority);
  appendToGlobalDtors(host, function_calling(host, "lockstep_remove_unit", unit, false), registration_priority);
}

void bind_openmp(Module& host) {
  IRBuilder<> start(host.getContext());
  Function* const finds = Function::Create(FunctionType::get(start.getVoidTy(), false), GlobalValue::InternalLinkage,
                                           "lockstep.find_openmp", host);
  start.SetInsertPoint(BasicBlock::Create(host.getContext(), "", finds));
  for (Function& function : host) {
    const std::string name = function.getName().str();
    if (!function.isDeclaration() || !(name.starts_with("__kmpc_") || name.starts_with("omp_"))) continue;
    auto* const target = new GlobalVariable(host, start.getPtrTy(), false, GlobalValue::PrivateLinkage,
                                            Constant::getNullValue(start.getPtrTy()));
    start.CreateStore(
        call_named(start, "lockstep_openmp_function", start.getPtrTy(),
                   {start.CreateGlobalString(configuration::openmp_library), start.CreateGlobalString(name)}),
        target);
    function.setName("lockstep." + name);
    function.setLinkage(GlobalValue::InternalLinkage);
    function.setSubprogram(nullptr);
    IRBuilder<> body(BasicBlock::Create(host.getContext(), "", &function));
    CallInst* const call = body.CreateCall(function.getFunctionType(), body.CreateLoad(body.getPtrTy(), target),
                                           SmallVector<Value*>(make_pointer_range(function.args())));
    call->setTailCallKind(CallInst::TCK_MustTail);
    function.addFnAttr(Attribute::NoInline);
    body.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  }
  start.CreateRetVoid();
  appendToGlobalCtors(host, finds, registration_priority);
}

}  // namespace lockstep::compiler
