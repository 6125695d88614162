#include "finish/finish.hpp"

#include <llvm/Linker/Linker.h>

#include "finish/atomics.hpp"
#include "finish/bind.hpp"
#include "finish/convergence.hpp"
#include "finish/elementwise.hpp"
#include "finish/locals.hpp"
#include "finish/prepare.hpp"
#include "instrument/instrument.hpp"
#include "marks.hpp"
#include "vectorize/kernel.hpp"

namespace lockstep::compiler {
namespace {

/// A sanitizer's reports, and a debugger's stops, are for one thread at a time.
std::optional<refusal> check_build(const Module& module) {
  if (flag_of(module, mark::no_split) != 0) return refusal{"it is built with --no-split", {}};
  if (flag_of(module, mark::debugging) == unoptimised) return refusal{"it is built without optimisation", {}};
  if (flag_of(module, mark::address_sanitizer) != 0) return refusal{"it is built with a sanitizer", {}};
  return std::nullopt;
}

Function* prepared_entry(Module& program, StringRef name, const finish_options& options, const pipelines& run) {
  Function* const kernel = program.getFunction(name);
  if (kernel == nullptr || !has_mark(kernel, mark::kernel))
    throw std::runtime_error("there is no kernel '" + name.str() + "'");
  Function* const entry = make_entry(*kernel);
  prepare(program, {entry}, run);
  use_plain_forms(program, options.processor);
  choose_processor(*entry, options.processor, options.tuned);
  return entry;
}

void adapt_to_fibers(Function& function, bool checked) {
  if (checked) instrument_device(function);
  yield_in_spins(function);
  for (Instruction* each : all_of_kind(function)) {
    if (const Value* const address = atomic_address(*each)) expand_atomic(*each, is_in_shared_memory(address));
  }
}

/// What O3 adds for a large function is seldom worth its time, which grows faster than the code.
StringRef optimisation_for(const Module& module, const finish_options& options) {
  constexpr unsigned large = 4000;
  if (flag_of(module, mark::debugging) == unoptimised) return "elim-avail-extern";
  if (any_of(module, [](const Function& each) { return each.getInstructionCount() > large; })) {
    return "cgscc(inline),function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
           "adce)";
  }
  return options.checked ? "default<O1>" : "default<O3>";
}

/// `table` leads to all that must stay.
void generate(Module& module, Constant* table, const finish_options& options, const pipelines& run) {
  for (Function& function : module) {
    if (!function.isDeclaration()) function.setLinkage(GlobalValue::InternalLinkage);
  }
  new GlobalVariable(module, table->getType(), true, GlobalValue::ExternalLinkage, table, code_table);
  run(module, "globaldce");
  std::vector<Function*> on_fibers;
  for (Function& function : module) {
    expand_elementwise(function, options.processor);
    if (!function.isDeclaration() && !is_vector_code(function) && !is_atomic_body(function))
      on_fibers.push_back(&function);
  }
  place_convergence_points(on_fibers);
  for (Function* function : on_fibers) adapt_to_fibers(*function, options.checked);
  link_bodies(module);
  if (flag_of(module, mark::debugging) == no_debugging) StripDebugInfo(module);
  const bool sanitized = flag_of(module, mark::address_sanitizer) != 0;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    choose_processor(function, options.processor, options.tuned);
    function.addFnAttr("probe-stack", "inline-asm");  // A frame that outgrows a fiber's stack must hit its guard.
    function.setUWTableKind(UWTableKind::Async);
    if (sanitized) function.addFnAttr(Attribute::SanitizeAddress);
  }
  run(module, optimisation_for(module, options));
  bind_to_context(module, options.checked);
  run(module, sanitized ? "elim-avail-extern,globaldce,asan" : "elim-avail-extern,globaldce");
}

/// Moves the table of a finished module into `whole`, and returns it.
GlobalVariable* absorb(Module& whole, std::unique_ptr<Module> part) {
  if (Linker::linkModules(whole, std::move(part))) throw std::runtime_error("cannot join the finished kernels");
  GlobalVariable* const table = whole.getNamedGlobal(code_table);
  table->setLinkage(GlobalValue::PrivateLinkage);
  table->setName("");
  return table;
}

Constant* private_constant(Module& module, Constant* value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

/// A `finished_program`.
Constant* finish_program(Module& whole, const unit_image& image, StringRef digest, finish_options options,
                         const pipelines& run) {
  LLVMContext& context = whole.getContext();
  const auto fresh_copy = [&] { return read_lazily(image.bitcode, context); };
  std::unique_ptr<Module> functions = fresh_copy();
  cantFail(functions->materializeMetadata());
  options.checked = flag_of(*functions, mark::checked) != 0;
  std::vector<Constant*> kernels;
  for (const manifest::kernel& each : manifest::from_bytes(image.manifest).kernels) {
    std::unique_ptr<Module> part = fresh_copy();
    finish_kernel(*part, each.name, options, run);
    kernels.push_back(absorb(whole, std::move(part))->getInitializer());
  }
  finish_functions(*functions, options, run);
  const auto text = [&](StringRef bytes) {
    return private_constant(whole, ConstantDataArray::getString(context, bytes));
  };
  return ConstantStruct::getAnon(
      context, {text(digest), text(image.manifest), ConstantInt::get(Type::getInt64Ty(context), image.manifest.size()),
                private_constant(whole, ConstantStruct::getAnon(context, kernels)), absorb(whole, std::move(functions)),
                ConstantInt::get(Type::getInt8Ty(context), options.checked ? 1 : 0)});
}

}  // namespace

void finish_kernel(Module& program, StringRef name, const finish_options& options, const pipelines& run) {
  Function* const entry = prepared_entry(program, name, options, run);
  Constant* const none = ConstantPointerNull::get(entry->getType());
  Constant* const local_bytes = ConstantInt::get(Type::getInt64Ty(program.getContext()), local_bytes_of(*entry));
  uint64_t instructions = 0;
  for (const GlobalObject* each : reached_from({entry}))
    instructions += isa<Function>(each) ? cast<Function>(each)->getInstructionCount() : 0;
  std::optional<refusal> refused = check_build(program);
  const bool never_tried = refused.has_value();
  if (options.only_fibers && !refused)
    refused = refusal{std::string(options.checked ? "it is checked and has run too little, " : "") +
                          "its blocks have one thread, or a setting asks for that",
                      {}};
  const auto outcome =
      refused
          ? *refused
          : vectorize(*entry, {options.processor, options.block, options.distinct && !options.checked, options.checked},
                      run);
  const auto* const made = std::get_if<vector_kernel>(&outcome);
  Constant* const blocks = made != nullptr ? made->code : none;
  const bool never_splits = never_tried || (made == nullptr && std::get<refusal>(outcome).for_any_shape);
  Constant* const path =
      private_constant(program, ConstantDataArray::getString(program.getContext(), path_of(outcome)));
  // A profile then shows the kernel's own name.
  entry->setName(name + ".thread");
  if (blocks != none) blocks->setName(name + ".blocks");
  const auto flag = [&](bool value) { return ConstantInt::get(Type::getInt8Ty(program.getContext()), value ? 1 : 0); };
  generate(
      program,
      ConstantStruct::getAnon({blocks, blocks != none && options.block ? none : entry, flag(never_splits),
                               flag(has_mark(entry, mark::on_flushing_processor)), local_bytes, path,
                               ConstantInt::get(local_bytes->getType(), made != nullptr ? made->distinct_buffers : 0),
                               ConstantInt::get(local_bytes->getType(), instructions)}),
      options, run);
}

void measure_kernel(Module& program, StringRef name, const finish_options& options, const pipelines& run) {
  const uint64_t local_bytes = local_bytes_of(*prepared_entry(program, name, options, run));
  generate(program, ConstantInt::get(Type::getInt64Ty(program.getContext()), local_bytes), options, run);
}

void finish_functions(Module& program, const finish_options& options, const pipelines& run) {
  std::vector<Function*> roots;
  std::vector<Constant*> table;
  PointerType* const pointer = PointerType::getUnqual(program.getContext());
  for (Function& function : program) {
    if (!has_mark(&function, mark::symbol) || has_mark(&function, mark::kernel)) continue;
    const uint64_t number = number_of(&function, mark::symbol);
    if (table.size() <= number) table.resize(number + 1, ConstantPointerNull::get(pointer));
    table[number] = roots.emplace_back(&function);
  }
  prepare(program, roots, run);
  use_plain_forms(program, options.processor);
  generate(program, ConstantArray::get(ArrayType::get(pointer, table.size()), table), options, run);
}

std::unique_ptr<Module> finish_ahead(ArrayRef<unit_image> units, finish_options options, LLVMContext& context,
                                     const pipelines& run) {
  auto whole = std::make_unique<Module>("kernels", context);
  run.adopt(*whole);
  std::vector<Constant*> programs;
  std::vector<unit_image> relocatable;
  for (const unit_image& each : units) {
    each.manifest.empty() ? relocatable.push_back(each)
                          : programs.push_back(finish_program(*whole, each, each.digest, options, run));
  }
  if (!relocatable.empty())
    programs.push_back(
        finish_program(*whole, unit_image::from_bytes(link_program(relocatable, context, run)), "", options, run));
  programs.push_back(ConstantPointerNull::get(PointerType::getUnqual(context)));
  Constant* const list = ConstantStruct::getAnon(programs);
  (new GlobalVariable(*whole, list->getType(), true, GlobalValue::ExternalLinkage, list, "lockstep_finished"))
      ->setVisibility(GlobalValue::HiddenVisibility);
  run(*whole, "globaldce");
  return whole;
}

void report_splitting(const Module& program, const pipelines& run) {
  const instruction_set processor = __builtin_cpu_supports("avx512vl") ? instruction_set::avx512
                                    : __builtin_cpu_supports("avx2")   ? instruction_set::avx2
                                                                       : instruction_set::baseline;
  for (const Function& kernel : program) {
    if (!has_mark(&kernel, mark::kernel) || kernel.isDeclaration()) continue;
    const std::unique_ptr<Module> copy = CloneModule(program);
    Function& entry = *prepared_entry(*copy, kernel.getName(), {.processor = processor, .block = {}}, run);
    const std::optional<refusal> refused = check_build(*copy);
    report(entry, refused ? *refused : vectorize(entry, {processor, std::nullopt}, run));
  }
}

}  // namespace lockstep::compiler
