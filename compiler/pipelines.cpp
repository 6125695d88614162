#include "pipelines.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>

namespace lockstep::compiler {
namespace {

const bool verifies = std::getenv("LOCKSTEP_SPLIT_VERIFY") != nullptr;
const bool prints = std::getenv("LOCKSTEP_SPLIT_PRINT") != nullptr;

Triple cpu_triple() { return Triple("x86_64-unknown-linux-gnu"); }

TargetMachine* make_machine() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  // That pass takes time in the square of a function's masks.
  cl::getRegisteredOptions()["disable-x86-domain-reassignment"]->addOccurrence(0, "", "true");
  std::string problem;
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  options.UseInitArray = true;
  return TargetRegistry::lookupTarget(triple_argument(cpu_triple()), problem)
      ->createTargetMachine(triple_argument(cpu_triple()), "x86-64", "", options, Reloc::PIC_);
}

void inspect(const Module& module, StringRef next) {
  if (prints) errs() << "; before " << next << '\n' << module;
  if (verifies && verifyModule(module, &errs())) report_fatal_error("a pass made bad code, before " + next);
}

}  // namespace

struct pipelines::state {
  state() {
    passes.registerModuleAnalyses(of_modules);
    passes.registerCGSCCAnalyses(of_cycles);
    passes.registerFunctionAnalyses(of_functions);
    passes.registerLoopAnalyses(of_loops);
    passes.crossRegisterProxies(of_loops, of_functions, of_cycles, of_modules);
  }

  std::unique_ptr<TargetMachine> machine{make_machine()};
  PassBuilder passes{machine.get()};
  LoopAnalysisManager of_loops;
  FunctionAnalysisManager of_functions;
  CGSCCAnalysisManager of_cycles;
  ModuleAnalysisManager of_modules;
};

pipelines::pipelines() : state_(std::make_unique<state>()) {}
pipelines::~pipelines() = default;

void pipelines::operator()(Function& function, StringRef text) const {
  if (prints) errs() << "; before " << text << '\n' << function;
  if (verifies && verifyFunction(function, &errs())) report_fatal_error("a pass made bad code, before " + text);
  FunctionPassManager pipeline;
  if (text.consume_front("scalarizer,")) {
    ScalarizerPassOptions options;
    options.ScalarizeLoadStore = true;
    pipeline.addPass(ScalarizerPass(options));
  }
  cantFail(state_->passes.parsePassPipeline(pipeline, text));
  pipeline.run(function, state_->of_functions);
  state_->of_functions.clear(function, function.getName());
}

void pipelines::operator()(Module& module, StringRef text) const {
  inspect(module, text);
  ModulePassManager pipeline;
  cantFail(state_->passes.parsePassPipeline(pipeline, text));
  pipeline.run(module, state_->of_modules);
  state_->of_modules.clear();
  state_->of_functions.clear();
}

void pipelines::adopt(Module& module) const {
  module.setTargetTriple(triple_argument(cpu_triple()));
  module.setDataLayout(state_->machine->createDataLayout());
}

std::string pipelines::emit(Module& module) const {
  inspect(module, "the code generator");
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager generator;
  state_->machine->addPassesToEmitFile(generator, stream, nullptr, CodeGenFileType::ObjectFile);
  generator.run(module);
  return bytes.str().str();
}

void choose_processor(Function& function, instruction_set processor, bool tuned) {
  constexpr std::array<StringLiteral, 3> levels{"x86-64", "x86-64-v3", "x86-64-v4"};
  function.addFnAttr("target-cpu", levels.at(static_cast<size_t>(processor)));
  function.addFnAttr("target-features", "+cx16");
  function.addFnAttr("tune-cpu", tuned ? sys::getHostCPUName() : "generic");
}

}  // namespace lockstep::compiler
