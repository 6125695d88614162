#include "frontend/translate.hpp"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/BLAKE3.h>

#include "finish/finish.hpp"
#include "frontend/declarations.hpp"
#include "frontend/invocation.hpp"
#include "frontend/preprocessing.hpp"
#include "frontend/registration.hpp"
#include "frontend/repairs.hpp"
#include "lower/lower.hpp"
#include "marks.hpp"
#include "own_files.hpp"

namespace lockstep::compiler {
namespace {

/// Holds clang's diagnostics back until it is clear that no repair answers them.
class held_diagnostics : public clang::DiagnosticConsumer {
 public:
  explicit held_diagnostics(clang::CompilerInstance& compiler)
      : compiler_(compiler), printer_(stream_, options_argument(compiler.getDiagnosticOpts())) {
    stream_.enable_colors(compiler.getDiagnosticOpts().ShowColors);
  }

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* preprocessor) override {
    printer_.BeginSourceFile(language, preprocessor);
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    // The check of a call's side is a remark to clang, which then goes on. Its deferred ones are nvcc's warnings, and
    // lowering gives those for what a kernel can reach.
    if (diagnostic.getID() == clang::diag::err_ref_bad_target)
      level = is_deferred(diagnostic) ? clang::DiagnosticsEngine::Ignored : clang::DiagnosticsEngine::Error;
    if (diagnostic.getID() == clang::diag::warn_attribute_wrong_decl_type_str)
      level = repair(diagnostic, compiler_.getSema(), edits) ? clang::DiagnosticsEngine::Error
                                                             : clang::DiagnosticsEngine::Ignored;
    if (level != clang::DiagnosticsEngine::Note)
      skips_ = level == clang::DiagnosticsEngine::Ignored || errors_ >= most_errors;
    if (level != clang::DiagnosticsEngine::Note) in_error_ = level >= clang::DiagnosticsEngine::Error;
    if (level >= clang::DiagnosticsEngine::Error) ++errors_;
    if (in_error_ && compiler_.hasSema()) repair(diagnostic, compiler_.getSema(), edits);
    if (skips_) return;
    printer_.HandleDiagnostic(level, diagnostic);
    if (level != clang::DiagnosticsEngine::Note || messages_.empty()) messages_.emplace_back();
    messages_.back() += std::exchange(text_, "");
  }

  /// Leaves out what the other side has said.
  void print(std::set<std::string>& said) const {
    for (const std::string& each : messages_) {
      if (said.insert(each).second) errs() << each;
    }
  }

  [[nodiscard]] bool failed() const { return errors_ != 0; }

  source_edits edits;

 private:
  static constexpr unsigned most_errors = 20;

  [[nodiscard]] bool is_deferred(const clang::Diagnostic& diagnostic) const {
    const auto number = [&](unsigned at) {
      return diagnostic.getArgKind(at) == clang::DiagnosticsEngine::ak_sint ? diagnostic.getArgSInt(at)
                                                                            : diagnostic.getArgUInt(at);
    };
    const bool names_function = number(1) == 0;
    return names_function && compiler_.getSema().getCurFunctionDecl(true) == nullptr &&
           number(3) == static_cast<uint64_t>(clang::CUDAFunctionTarget::HostDevice);
  }

  clang::CompilerInstance& compiler_;
  std::string text_;
  raw_string_ostream stream_{text_};
  clang::TextDiagnosticPrinter printer_;
  std::vector<std::string> messages_;
  unsigned errors_ = 0;
  bool in_error_ = false;  ///< Or in its notes.
  bool skips_ = false;
};

struct visiting_pass : PassInfoMixin<visiting_pass> {
  std::function<void(Module&)> visit;

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& /*analyses*/) const {
    visit(module);
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

struct final_consumer : clang::ASTConsumer {
  std::function<void()> at_end;

  void HandleTranslationUnit(clang::ASTContext& /*tree*/) override { at_end(); }
};

class translator {
 public:
  explicit translator(const translation& job) : job_(job), report_(is_contained(job.flags, "-w")) {}

  bool translate() {
    if (job_.last == stage::preprocess) return preprocess() && write_rule();
    if (job_.last == stage::dependencies)
      return run_clang<clang::PreprocessOnlyAction>(side::device) &&
             run_clang<clang::PreprocessOnlyAction>(side::host) && write_rule();
    if (!run_clang<clang::EmitLLVMOnlyAction>(side::device) || !lower_device()) return false;
    if (job_.last == stage::program) support::write_file(job_.output, image_);
    return (job_.last == stage::program || run_clang<clang::EmitObjAction>(side::host)) && write_rule();
  }

 private:
  template <class Action>
  struct watched : Action {
    template <class... Arguments>
    explicit watched(translator& owner, Arguments... arguments) : Action(arguments...), owner(owner) {}

    bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
      watch_preprocessor(compiler, owner.job_.cuda.default_device, owner.files_);
      return Action::BeginSourceFileAction(compiler);
    }

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, StringRef file) override {
      if constexpr (std::is_base_of_v<clang::CodeGenAction, Action>) {
        std::vector<std::unique_ptr<clang::ASTConsumer>> all;
        all.push_back(make_declaration_watcher(owner.job_.cuda.default_device));
        if (all.emplace_back(Action::CreateASTConsumer(compiler, file)) == nullptr) return nullptr;
        all.push_back(owner.watch_generator(compiler, *this->getCodeGenerator()));
        return std::make_unique<clang::MultiplexConsumer>(std::move(all));
      }
      return nullptr;
    }

    translator& owner;
  };

  /// The device side runs no pass of clang's, so its module is whole at the end. The host's must change before them.
  std::unique_ptr<clang::ASTConsumer> watch_generator(clang::CompilerInstance& compiler,
                                                      clang::CodeGenerator& generator) {
    auto last = std::make_unique<final_consumer>();
    last->at_end = [this, &compiler, &generator] {
      if (!compiler.getLangOpts().CUDAIsDevice || generator.GetModule() == nullptr || held_->failed()) return;
      mark_declarations(*generator.GetModule(), generator);
      check_bodies(*generator.GetModule(), generator, report_);
    };
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back([this, &generator](PassBuilder& passes) {
      passes.registerPipelineStartEPCallback(
          [this, &generator](ModulePassManager& pipeline, OptimizationLevel /*level*/) {
            pipeline.addPass(visiting_pass{{}, [this, &generator](Module& host) {
                                             if (held_->failed()) return;
                                             check_bodies(host, generator, report_);
                                             add_registration(host, *device_, image_, job_.cuda);
                                             if (uses_openmp(job_.flags) && !job_.cuda.ahead_of_time) bind_openmp(host);
                                           }});
          });
    });
    return last;
  }

  template <class Action>
  bool run_clang(side which, const support::fs::path& text_file = {}) {
    // One repair may uncover the need for another.
    constexpr unsigned most_attempts = 8;
    repaired_files repaired;
    for (unsigned attempt = 1;; ++attempt) {
      clang::CompilerInstance& compiler = *new clang::CompilerInstance;
      configure(compiler.getInvocation(), job_, which);
      compiler.getPreprocessorOutputOpts().ShowCPP = true;
      if (!text_file.empty()) compiler.getFrontendOpts().OutputFile = text_file;
      for (const auto& [name, text] : repaired)
        compiler.getPreprocessorOpts().addRemappedFile(name, MemoryBuffer::getMemBufferCopy(text, name).release());
      held_ = new held_diagnostics(compiler);
      start_diagnostics(compiler, *held_);
      if constexpr (std::is_same_v<Action, clang::EmitLLVMOnlyAction>) {
        auto& action = *new watched<Action>(*this, new LLVMContext);
        compiler.ExecuteAction(action);
        device_ = action.takeModule().release();
      } else {
        compiler.ExecuteAction(*new watched<Action>(*this));
      }
      if (held_->failed() && attempt < most_attempts && held_->edits.apply_to(repaired)) continue;
      held_->print(said_);
      if (held_->failed() && which == side::host && job_.last == stage::compile)
        std::ignore = sys::fs::remove(job_.output.string());
      return !held_->failed() && !report_.failed();
    }
  }

  /// As with nvcc, the text is the device's. A compiler cache takes it for all that the object depends on, so it starts
  /// with the files that the host's side reads, and a digest of that side and of the options.
  bool preprocess() {
    const support::work_folder work;
    if (!run_clang<clang::PrintPreprocessedAction>(side::host, work / "host")) return false;
    std::string head;
    raw_string_ostream stream(head);
    stream << "# 1 \"";
    stream.write_escaped(job_.source.string()) << "\"\n";
    for (const auto& [path, is_system] : files_) {
      stream << "# 1 \"";
      stream.write_escaped(path) << (is_system ? "\" 3\n" : "\"\n");
    }
    const cuda_settings& cuda = job_.cuda;
    std::string all = support::read_file(work / "host");
    for (const bool setting : {cuda.fmad, cuda.ftz, cuda.fast_math, cuda.line_information, cuda.checked, cuda.split})
      all += setting ? '1' : '0';
    for (const int each : {cuda.target.architecture, cuda.target.cubin, cuda.target.oldest_card})
      all += ' ' + std::to_string(each);
    stream << "#pragma lockstep host_side " << toHex(BLAKE3::hash(arrayRefFromStringRef(all))) << '\n';
    if (!run_clang<clang::PrintPreprocessedAction>(side::device, work / "device")) return false;
    support::write_file(job_.output, head + support::read_file(work / "device"));
    return true;
  }

  bool lower_device() {
    const cuda_settings& cuda = job_.cuda;
    lower(*device_, {cuda.fmad, cuda.ftz, cuda.fast_math}, cuda.relocatable, run_, report_);
    for (const auto& [name, value] : std::initializer_list<std::pair<StringRef, unsigned>>{
             {mark::architecture, cuda.target.architecture},
             {mark::cubin, cuda.target.cubin},
             {mark::oldest_card, cuda.target.oldest_card},
             {mark::debugging, cuda.unoptimised        ? unoptimised
                               : cuda.line_information ? with_lines
                                                       : no_debugging},
             {mark::no_split, !cuda.split},
             {mark::checked, cuda.checked},
             {mark::address_sanitizer, uses_sanitizer(job_.flags, "address")}}) {
      device_->addModuleFlag(Module::Max, name, value);
    }
    if (report_.failed()) return false;
    const std::string told = cuda.relocatable ? "" : describe(*device_, run_, report_).to_bytes();
    if (report_.failed()) return false;
    if (cuda.split_report) report_splitting(*device_, run_);
    image_ = image_of(*device_, told, own_path().parent_path().string());
    return true;
  }

  [[nodiscard]] bool write_rule() const {
    const dependency_request& request = job_.dependencies;
    if (!request.wanted) return true;
    support::strings paths;
    for (const auto& [path, is_system] : files_) {
      if (request.system_headers || !is_system)
        paths.push_back(quote_for_make(sys::path::remove_leading_dotslash(path).str()));
    }
    if (!request.tool.empty()) paths.push_back(quote_for_make(request.tool));
    std::string text = request.target + ':';
    for (const std::string& path : paths) text.append(" \\\n ").append(path);
    for (size_t i = 1; request.phony_targets && i < paths.size(); ++i) text.append("\n").append(paths[i]).append(":");
    support::write_file(request.file, text + '\n');
    return true;
  }

  const translation& job_;
  const pipelines run_;
  diagnostics report_;
  files_read files_;
  std::set<std::string> said_;
  held_diagnostics* held_ = nullptr;
  Module* device_ = nullptr;
  std::string image_;
};

}  // namespace

std::string quote_for_make(const std::string& path) {
  std::string quoted = path;
  support::replace_all(quoted, "$", "$$");
  support::replace_all(quoted, "#", "\\#");
  support::replace_all(quoted, " ", "\\ ");
  return quoted;
}

bool translate(const translation& job) {
  const bool succeeded = (new translator(job))->translate();
  outs().flush();
  return succeeded;
}

}  // namespace lockstep::compiler
