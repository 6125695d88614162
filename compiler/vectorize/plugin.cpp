// What clang loads with -fpass-plugin. docs/design.md describes the steps.
//
// LOCKSTEP_SPLIT_VERIFY in the environment runs LLVM's verifier on what each step makes.
// LOCKSTEP_SPLIT_PRINT prints that too.
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>

#include <cstdlib>

#include "module.hpp"

namespace lockstep::split {
namespace {

struct split_pass : PassInfoMixin<split_pass> {
  explicit split_pass(PassBuilder& builder) : passes(&builder) {}

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& of_module) const {
    FunctionAnalysisManager& analyses = of_module.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    const bool verifies = std::getenv("LOCKSTEP_SPLIT_VERIFY") != nullptr;
    const bool prints = std::getenv("LOCKSTEP_SPLIT_PRINT") != nullptr;
    const auto forget = [&](Function& function) { analyses.clear(function, function.getName()); };
    // Each step ends by running a pipeline.
    const pass_runner run_pipeline = [&](Function& function, StringRef text) {
      if (prints) errs() << "; before " << text << '\n' << function;
      if (verifies && verifyFunction(function, &errs()))
        report_fatal_error("lockstep-split made bad code, before " + text);
      FunctionPassManager pipeline;
      if (text.consume_front("scalarizer,"))
        pipeline.addPass(ScalarizerPass({true, true, 0}));  // Loads and stores too.
      cantFail(passes->parsePassPipeline(pipeline, text));
      pipeline.run(function, analyses);
      forget(function);
    };
    if (!split_kernels(module, run_pipeline, forget)) return PreservedAnalyses::all();
    if (verifies && verifyModule(module, &errs())) report_fatal_error("lockstep-split made a bad module");
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }

  PassBuilder* passes;
};

void join_pipeline(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [&builder](ModulePassManager& pipeline, OptimizationLevel) { pipeline.addPass(split_pass(builder)); });
}

}  // namespace
}  // namespace lockstep::split

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "lockstep-split", LLVM_VERSION_STRING, lockstep::split::join_pipeline};
}
