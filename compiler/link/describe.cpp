#include <llvm/ADT/UniqueVector.h>

#include "finish/effects.hpp"
#include "finish/prepare.hpp"
#include "link/link.hpp"
#include "lower/lower.hpp"
#include "marks.hpp"
#include "programs/abi.hpp"

namespace lockstep::compiler {
namespace {

constexpr uint64_t most_static_shared_bytes = uint64_t{48} * 1024;
constexpr uint64_t most_constant_bytes = uint64_t{64} * 1024;
constexpr uint64_t most_argument_bytes = 32764;

std::string place_of(const GlobalObject& object) {
  const auto* const function = dyn_cast<Function>(&object);
  const DISubprogram* const source = function != nullptr ? function->getSubprogram() : nullptr;
  return source != nullptr ? (source->getFilename() + ":" + Twine(source->getLine())).str()
                           : mark_of(&object, mark::place).getValueAsString().str();
}

void require_definitions(Module& module, diagnostics& report) {
  for (const GlobalObject& object : module.global_objects()) {
    if (!object.isDeclaration() || is_provided(object) || object.use_empty()) continue;
    const auto* const user = dyn_cast<Instruction>(*object.user_begin());
    report.error(user != nullptr ? compiler::place_of(*user) : "",
                 "device code uses '" + title_of(object) +
                     "', which has no definition there; -rdc=true finds those of other files");
  }
}

void number_shared_variables(Module& module) {
  Type* const unsized = ArrayType::get(Type::getInt8Ty(module.getContext()), 0);
  auto* const dynamic =
      new GlobalVariable(module, unsized, false, GlobalValue::ExternalLinkage, nullptr, dynamic_shared_name);
  dynamic->setAlignment(Align(1024));
  set_mark(*dynamic, mark::shared);
  unsigned count = 0;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (!has_mark(&variable, mark::shared) || &variable == dynamic) continue;
    set_mark(variable, mark::shared, Twine(count++));
    if (!variable.isDeclaration()) continue;
    variable.replaceAllUsesWith(dynamic);
    variable.eraseFromParent();
  }
}

/// Lays out the shared variables among `objects` from `start` on, and returns their end.
uint64_t shared_bytes_of(const SetVector<GlobalObject*>& objects, uint64_t start = 0, bool pin = false) {
  for (GlobalObject* each : objects) {
    if (!has_mark(each, mark::shared) || each->getName() == dynamic_shared_name) continue;
    start = alignTo(start, alignment_of(*cast<GlobalVariable>(each)));
    if (pin) set_mark(*each, mark::offset, Twine(start));
    start += bytes_of(*cast<GlobalVariable>(each));
  }
  return start;
}

/// A branch that is never taken may hide a variable, which shows only once the kernel is simplified.
uint64_t static_shared_bytes(Function& kernel, const pipelines& run) {
  const uint64_t at_most = shared_bytes_of(reached_from({&kernel}));
  if (at_most <= most_static_shared_bytes) return at_most;
  const std::unique_ptr<Module> copy = CloneModule(*kernel.getParent());
  Function* const simplified = copy->getFunction(kernel.getName());
  inline_calls(*simplified, run);
  return shared_bytes_of(reached_from({simplified}));
}

manifest::kernel describe_kernel(Function& kernel, const pipelines& run, diagnostics& report) {
  manifest::kernel told = parameters_of(kernel);
  told.name = kernel.getName();
  told.title = title_of(kernel);
  told.max_threads = number_of(&kernel, mark::kernel);
  told.static_shared_bytes = static_shared_bytes(kernel, run);
  const auto limit = [&](const char* what, uint64_t bytes, uint64_t most) {
    if (bytes > most)
      report.error(place_of(kernel), "the kernel '" + told.title + "' has " + Twine(bytes) + " bytes of " + what +
                                         ", and the limit is " + Twine(most));
  };
  limit("static shared memory", told.static_shared_bytes, most_static_shared_bytes);
  if (!told.parameters.empty())
    limit("arguments", told.parameters.back().offset + told.parameters.back().bytes, most_argument_bytes);
  return told;
}

/// The others are copied into each kernel's code, since nothing can tell one copy from another.
bool needs_one_address(const GlobalObject& object) {
  if (object.isDeclaration() || has_mark(&object, mark::shared)) return false;
  if (const auto* const function = dyn_cast<Function>(&object)) return function->hasAddressTaken();
  const auto& variable = cast<GlobalVariable>(object);
  return !variable.isConstant() || has_mark(&variable, mark::place) || variable.getInitializer()->needsRelocation();
}

manifest::symbol describe_symbol(GlobalObject& object, function_ref<size_t(GlobalValue&)> symbol_of) {
  using storage = manifest::storage;
  manifest::symbol told;
  told.name = object.getName();
  told.title = title_of(object);
  told.place = place_of(object);
  const auto* const variable = dyn_cast<GlobalVariable>(&object);
  // Device code can do nothing with a kernel's address, so a variable of no bytes stands for it.
  if (variable == nullptr && !has_mark(&object, mark::kernel)) told.kind = storage::function;
  if (variable == nullptr) return told;
  told.kind = has_mark(variable, mark::managed)    ? storage::managed
              : has_mark(variable, mark::constant) ? storage::constant
                                                   : storage::device;
  told.bytes = bytes_of(*variable);
  told.alignment = alignment_of(*variable).value();
  if (variable->hasInitializer()) write_first_value(*variable, told, symbol_of);
  return told;
}

}  // namespace

manifest::kernel parameters_of(const Function& kernel) {
  const DataLayout& layout = kernel.getParent()->getDataLayout();
  manifest::kernel told;
  uint64_t end = 0;
  for (const Argument& each : kernel.args()) {
    Type* const type = each.hasByValAttr() ? each.getParamByValType() : each.getType();
    const Align alignment = each.hasByValAttr() ? each.getParamAlign().valueOrOne() : layout.getABITypeAlign(type);
    told.parameters.push_back({alignTo(end, alignment), layout.getTypeAllocSize(type)});
    told.argument_alignment = std::max<size_t>(told.argument_alignment, alignment.value());
    end = told.parameters.back().offset + told.parameters.back().bytes;
  }
  return told;
}

manifest describe(Module& module, const pipelines& run, diagnostics& report) {
  require_definitions(module, report);
  number_shared_variables(module);
  manifest told;
  told.architecture = flag_of(module, mark::architecture);
  told.cubin = flag_of(module, mark::cubin);
  told.oldest_card = flag_of(module, mark::oldest_card);

  UniqueVector<GlobalObject*> symbols;
  for (GlobalObject& object : module.global_objects()) {
    object.removeDeadConstantUsers();
    if (needs_one_address(object)) symbols.insert(&object);
  }
  std::vector<GlobalObject*> functions;
  uint64_t constant_bytes = 0;
  for (unsigned number = 0; number < symbols.size(); ++number) {
    GlobalObject& object = *symbols[number + 1];
    set_mark(object, mark::symbol, Twine(number));
    const manifest::symbol& added = told.symbols.emplace_back(
        describe_symbol(object, [&](GlobalValue& target) { return symbols.insert(cast<GlobalObject>(&target)) - 1; }));
    if (added.kind == manifest::storage::function) functions.push_back(&object);
    if (added.kind != manifest::storage::constant || added.place.empty()) continue;
    constant_bytes += added.bytes;
    if (constant_bytes > most_constant_bytes) {
      report.error(added.place, "with '" + added.title + "' there are " + Twine(constant_bytes) +
                                    " bytes of constant memory, and the limit is " + Twine(most_constant_bytes));
    }
  }
  // Any kernel may call these functions.
  const SetVector<GlobalObject*> by_pointer = reached_from(functions);
  const uint64_t agreed_end = shared_bytes_of(by_pointer, detail::cpu::static_shared_offset, true);
  module.addModuleFlag(Module::Max, mark::agreed_end, static_cast<unsigned>(agreed_end));
  const bool converges = any_of(by_pointer, [](const GlobalObject* each) {
    return isa<Function>(each) && shows_convergence(*cast<Function>(each));
  });
  module.addModuleFlag(Module::Max, mark::converges_by_pointer, converges ? 1 : 0);
  const bool waits = any_of(by_pointer, [](const GlobalObject* each) {
    return isa<Function>(each) && any_of(instructions(*cast<Function>(each)), needs_a_fiber);
  });
  module.addModuleFlag(Module::Max, mark::waits_by_pointer, waits ? 1 : 0);

  for (Function& function : module) {
    if (has_mark(&function, mark::kernel) && !function.isDeclaration())
      told.kernels.push_back(describe_kernel(function, run, report));
  }
  return told;
}

}  // namespace lockstep::compiler
