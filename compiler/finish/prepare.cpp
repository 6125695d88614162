#include "finish/prepare.hpp"

#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include "finish/convergence.hpp"
#include "finish/debugging.hpp"
#include "finish/flushing.hpp"
#include "finish/unrolling.hpp"
#include "instrument/instrument.hpp"
#include "link/link.hpp"
#include "lower/lower.hpp"
#include "lower/mathematics.hpp"
#include "marks.hpp"
#include "own_files.hpp"
#include "ptx/translate.hpp"

namespace lockstep::compiler {
namespace {

/// It moves no access to where a thread would not make it, which the checker could take for a race.
constexpr StringLiteral simplify = "sroa,early-cse,simplifycfg<no-speculate-blocks>";

/// That would drop accesses outside a local variable, of which the checker must hear first.
void simplify_function(Function& function, const pipelines& run) {
  if (flag_of(*function.getParent(), mark::checked) != 0) {
    run(function, "mem2reg");
    instrument_lost_accesses(function);
  }
  run(function, simplify);
}

class inliner {
 public:
  explicit inliner(const pipelines& run) : run_(run) {}

  void flatten(Function& function) {
    if (function.isDeclaration() || sizes_.contains(&function) || !open_.insert(&function).second) return;
    function.addFnAttr(Attribute::SanitizeThread);  // As above.
    tidy(function);
    // Simplifying may show where a pointer to a function leads.
    constexpr unsigned most_rounds = 3;
    for (unsigned round = 0; round < most_rounds && inline_once(function); ++round) tidy(function);
    open_.erase(&function);
    sizes_[&function] = function.getInstructionCount();
  }

 private:
  /// Beyond this a function keeps its calls of all but small ones.
  static constexpr unsigned most_instructions = 40000;
  static constexpr unsigned small_instructions = 200;

  void tidy(Function& function) const {
    if (!function.hasOptNone()) simplify_function(function, run_);
  }

  static bool is_kept_apart(const Function& callee) {
    return callee.hasFnAttribute(Attribute::NoInline) && !(callee.hasOptNone() && must_be_inlined(callee));
  }

  static bool must_be_inlined(const Function& callee) {
    return shares_ptx_state(callee) || any_of(instructions(callee), [](const Instruction& each) {
             return callee_name(&each) == "lockstep_device_exit";
           });
  }

  bool inline_once(Function& function) {
    std::vector<CallInst*> calls;
    uint64_t total = function.getInstructionCount();
    for (CallInst* call : all_of_kind<CallInst>(function)) {
      Function* const callee = call->getCalledFunction();
      if (callee != nullptr) flatten(*callee);
      if (!sizes_.contains(callee) || is_kept_apart(*callee) || is_recursive(*callee)) continue;
      calls.push_back(call);
      total += sizes_[callee];
    }
    bool inlined = false;
    for (CallInst* call : calls) {
      const Function& callee = *call->getCalledFunction();
      const unsigned size = sizes_[&callee];
      if (total > most_instructions && size > small_instructions &&
          (size > most_instructions / 8 || !must_be_inlined(callee)))
        continue;
      InlineFunctionInfo unused;
      inlined |= InlineFunction(*call, unused, false, nullptr, false).isSuccess();
    }
    return inlined;
  }

  bool is_recursive(const Function& callee) const {
    return any_of(callee.users(), [&](const User* user) {
      return isa<CallInst>(user) && cast<CallInst>(user)->getFunction() == &callee;
    });
  }

  const pipelines& run_;
  SmallPtrSet<const Function*, 16> open_;
  DenseMap<const Function*, unsigned> sizes_;
};

/// The runtime owns what is numbered, and each block its shared memory. What is known of a constant stays.
void keep_only(Module& module, ArrayRef<Function*> roots) {
  const SetVector<GlobalObject*> needed = reached_from(std::vector<GlobalObject*>(roots.begin(), roots.end()));
  for (GlobalObject& object : module.global_objects()) {
    auto* const function = dyn_cast<Function>(&object);
    auto* const variable = dyn_cast<GlobalVariable>(&object);
    if (function != nullptr && !needed.contains(function)) {
      function->deleteBody();
    } else if (function != nullptr && !function->isDeclaration()) {
      function->setLinkage(is_contained(roots, function) ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    } else if (variable != nullptr &&
               (has_mark(variable, mark::symbol) || has_mark(variable, mark::shared) || !needed.contains(variable))) {
      const bool known = variable->isConstant() && !variable->isExternallyInitialized() && variable->hasInitializer() &&
                         needed.contains(variable);
      if (!known) variable->setInitializer(nullptr);
      variable->setLinkage(known ? GlobalValue::AvailableExternallyLinkage : GlobalValue::ExternalLinkage);
      variable->setExternallyInitialized(false);
      if (has_mark(variable, mark::constant)) variable->setConstant(true);
    }
  }
  cantFail(module.materializeAll());
}

/// Each thread gets its own copy of `threadIdx` and its kin, which then dissolves.
void read_indices(Module& module) {
  for (const auto& [number, name] : enumerate(index_variables)) {
    GlobalVariable* const variable = module.getNamedGlobal(name);
    if (variable == nullptr) continue;
    convertUsersOfConstantsToInstructions({variable});
    DenseMap<Function*, Value*> copies;
    for (Use& use : make_early_inc_range(variable->uses())) {
      Function* const function = cast<Instruction>(use.getUser())->getFunction();
      Value*& copy = copies[function];
      if (copy == nullptr) {
        IRBuilder<> builder(&function->getEntryBlock(), function->getEntryBlock().begin());
        Type* const word = builder.getInt32Ty();
        copy = builder.CreateAlloca(ArrayType::get(word, 3));
        builder.SetInsertPoint(function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        for (unsigned axis = 0; axis < 3; ++axis) {
          CallInst* const value = call_named(builder, "lockstep_device_index", word,
                                             {builder.getInt32(3 * static_cast<unsigned>(number) + axis)});
          builder.CreateStore(value, builder.CreateConstGEP1_32(word, copy, axis));
        }
      }
      use.set(copy);
    }
  }
}

/// Calls that PTX declared have no attributes yet.
void describe_primitives(Module& module) {
  for (Function& function : module) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front("lockstep_device_")) continue;
    function.setDoesNotThrow();
    if (is_contained<std::initializer_list<StringRef>>({"trap", "fail", "lacks", "exit"}, name)) {
      function.setDoesNotReturn();
    } else if (name.contains("shared_") || name.starts_with("multiprocessor") ||
               is_contained<std::initializer_list<StringRef>>({"index", "lane", "space_of", "is_cooperative"}, name)) {
      function.setDoesNotAccessMemory();
      function.setWillReturn();
      function.setNotConvergent();
    } else {
      function.setConvergent();
    }
  }
}

void end_threads(Function& function) {
  const std::vector<CallInst*> calls = all_of_kind<CallInst>(function);
  for (CallInst* call : reverse(calls)) {
    if (callee_name(call) != "lockstep_device_exit") continue;
    IRBuilder<> builder(call);
    if (!has_mark(&function, mark::kernel)) {
      replace(*call, call_named(builder, "lockstep_device_lacks", builder.getVoidTy(),
                                {builder.CreateGlobalString(
                                    "PTX's 'exit' in a function that cannot be inlined is not supported on the CPU")}));
      continue;
    }
    BasicBlock* const block = call->getParent();
    changeToUnreachable(call);
    block->getTerminator()->eraseFromParent();
    IRBuilder<>(block).CreateRetVoid();
  }
}

}  // namespace

void link_bodies(Module& module) {
  static const std::string library = support::read_file(private_file("device.bc"));
  // A body may use more of the C library, which in turn may be a body.
  for (size_t before = 0; std::exchange(before, module.size()) != module.size();) {
    for (Function& function : module) lower_mathematics(function);
    std::unique_ptr<Module> bodies = read_lazily(library, module.getContext());
    bodies->setTargetTriple(module.getTargetTriple());
    Linker::linkModules(
        module, std::move(bodies), Linker::LinkOnlyNeeded, [](Module& joined, const StringSet<>& added) {
          internalizeModule(joined, [&](const GlobalValue& value) { return !added.contains(value.getName()); });
        });
  }
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    for (const char* const attribute : {"target-cpu", "target-features", "tune-cpu"}) function.removeFnAttr(attribute);
  }
}

void inline_calls(Function& root, const pipelines& run) { inliner(run).flatten(root); }

Function* make_entry(Function& kernel) {
  cantFail(kernel.materialize());
  const manifest::kernel layout = parameters_of(kernel);
  IRBuilder<> builder(&kernel.getEntryBlock(), kernel.getEntryBlock().begin());
  Function* const entry = Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                                           GlobalValue::ExternalLinkage, "lockstep.thread", kernel.getParent());
  entry->setDoesNotThrow();
  set_mark(*entry, mark::kernel);
  set_mark(*entry, mark::title, title_of(kernel));
  entry->addParamAttr(0, Attribute::NoAlias);
  entry->addParamAttr(0, Attribute::ReadOnly);
  if (!layout.parameters.empty())
    entry->addDereferenceableParamAttr(0, layout.parameters.back().offset + layout.parameters.back().bytes);
  entry->setSubprogram(kernel.getSubprogram());
  entry->splice(entry->end(), &kernel);

  for (const auto& [parameter, place] : zip(kernel.args(), layout.parameters)) {
    Value* const address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), entry->getArg(0), place.offset);
    if (!parameter.hasByValAttr()) {
      parameter.replaceAllUsesWith(builder.CreateLoad(parameter.getType(), address));
      continue;
    }
    AllocaInst* const own = IRBuilder<>(&entry->getEntryBlock().front()).CreateAlloca(parameter.getParamByValType());
    own->setAlignment(parameter.getParamAlign().valueOrOne());
    builder.CreateMemCpy(own, own->getAlign(), address, own->getAlign(), place.bytes);
    parameter.replaceAllUsesWith(own);
  }
  // The inliner takes only the allocas at the very start for a function's own.
  for (AllocaInst* variable : all_of_kind<AllocaInst>(*entry)) {
    if (variable->isStaticAlloca() && variable != &entry->front().front())
      variable->moveBefore(entry->front(), entry->front().begin());
  }
  kernel.deleteBody();
  return entry;
}

void prepare(Module& module, ArrayRef<Function*> roots, const pipelines& run) {
  keep_only(module, roots);
  run(module, "globaldce");
  if (flag_of(module, mark::debugging) == unoptimised) for_each(module, keep_for_debugger);
  link_bodies(module);
  for (Function& function : module) {
    if (function.getName().starts_with("lockstep_fast_")) mark_as_flushing(function);
    pin_volatile_accesses(function);
  }
  describe_primitives(module);
  inliner flat(run);
  for (Function* root : roots) flat.flatten(*root);
  run(module, "globaldce");
  for (Function& function : module) flat.flatten(function);
  read_indices(module);
  describe_primitives(module);

  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    resolve_ptx_state(function);
    end_threads(function);
    if (flag_of(module, mark::debugging) != unoptimised) {
      run(function, "lower-expect,lower-constant-intrinsics");
      simplify_function(function, run);
      unroll_loops(function, run);
      run(function, "instsimplify");
      simplify_function(function, run);
      run(function, "adce");
    }
    pin_volatile_accesses(function);  // It now shows which are to locals.
    fuse_products(function);
    function.removeFnAttr(Attribute::SanitizeThread);
  }
  const bool processor_flushes =
      roots.size() == 1 && has_mark(roots[0], mark::kernel) && suits_flushing_processor(module);
  if (processor_flushes) set_mark(*roots[0], mark::on_flushing_processor);
  for (Function& function : module) {
    flush_subnormals(function, processor_flushes);
    canonicalise_nans(function);
  }
}

}  // namespace lockstep::compiler
