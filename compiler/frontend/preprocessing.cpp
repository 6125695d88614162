#include "frontend/preprocessing.hpp"

namespace lockstep::compiler {
namespace {

bool is_cccl(StringRef path) {
  return any_of(std::array{"/cccl/", "/cub/", "/thrust/", "/cuda/std/", "/cuda/__", "/nv/target", "/nv/detail/"},
                [&](StringRef part) { return path.contains(part); });
}

/// Makes remarks of what the translator must hear of. No option silences a remark, and none stops clang.
void keep_remarks(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation from) {
  for (const unsigned each : {+clang::diag::err_ref_bad_target, +clang::diag::warn_attribute_wrong_decl_type_str})
    diagnostics.setSeverity(each, clang::diag::Severity::Remark, from);
}

class file_watcher : public clang::PPCallbacks {
 public:
  file_watcher(clang::CompilerInstance& compiler, bool default_device, files_read& files)
      : compiler_(compiler), default_device_(default_device), files_(files) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason /*why*/, clang::SrcMgr::CharacteristicKind kind,
                        clang::FileID /*before*/, clang::SourceLocation /*at*/) override {
    const clang::SourceManager& sources = compiler_.getSourceManager();
    const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    const bool is_system = clang::SrcMgr::isSystem(kind);
    if (entry) files_.insert({entry->getName().str(), is_system});
    show_nvcc(!entry || file == sources.getMainFileID() || !is_cccl(entry->getName()),
              sources.getLocForStartOfFile(file));
    if (default_device_ && compiler_.hasSema()) force_both_sides(entry && !is_system);
  }

  void PragmaDiagnostic(clang::SourceLocation at, StringRef /*compiler*/, clang::diag::Severity /*given*/,
                        StringRef /*group*/) override {
    keep_remarks(compiler_.getDiagnostics(), at);
  }

 private:
  void show_nvcc(bool shown, clang::SourceLocation at) {
    clang::Preprocessor& preprocessor = compiler_.getPreprocessor();
    clang::IdentifierInfo* const name = preprocessor.getIdentifierInfo("__NVCC__");
    if (shown && hidden_ != nullptr) preprocessor.appendDefMacroDirective(name, std::exchange(hidden_, nullptr));
    if (shown || !name->hasMacroDefinition()) return;
    hidden_ = preprocessor.getMacroInfo(name);
    preprocessor.appendMacroDirective(name,
                                      new (preprocessor.getPreprocessorAllocator()) clang::UndefMacroDirective(at));
  }

  void force_both_sides(bool wanted) {
    if (std::exchange(forces_, wanted) == wanted) return;
    wanted ? compiler_.getSema().CUDA().PushForceHostDevice() : void(compiler_.getSema().CUDA().PopForceHostDevice());
  }

  clang::CompilerInstance& compiler_;
  bool default_device_;
  files_read& files_;
  clang::MacroInfo* hidden_ = nullptr;
  bool forces_ = false;
};

/// To clang, `%name` in an asm statement with operands is a bad operand. A backtick is not, and the parser of PTX takes
/// it for `%`. The strings come before the colon that shows operands, so their text is copied, and changed then.
class asm_watcher {
 public:
  explicit asm_watcher(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void operator()(const clang::Token& token) {
    namespace tok = clang::tok;
    if (token.is(tok::kw_asm)) {
      in_statement_ = true;
      strings_.clear();
    } else if (in_statement_ && token.is(tok::string_literal)) {
      copy_text(const_cast<clang::Token&>(token));  // It is the parser's own, and no constant.
    } else if (in_statement_ && token.isOneOf(tok::colon, tok::coloncolon, tok::r_paren, tok::semi)) {
      in_statement_ = false;
      if (token.isOneOf(tok::colon, tok::coloncolon)) for_each(strings_, hide_names);
    }
  }

 private:
  void copy_text(clang::Token& token) {
    const std::string text = preprocessor_.getSpelling(token);
    if (text.find('%') == std::string::npos) return;
    token.clearFlag(clang::Token::NeedsCleaning);
    preprocessor_.CreateString(text, token, token.getLocation(), token.getLocation());
    strings_.emplace_back(const_cast<char*>(token.getLiteralData()), text.size());
  }

  /// One letter and then a digit or a bracket is an operand with a modifier, and the host's assembly has those.
  static void hide_names(MutableArrayRef<char> text) {
    for (size_t at = 0; at + 2 < text.size(); ++at) {
      if (text[at] != '%') continue;
      const char next = text[++at];
      if ((isAlpha(next) && !isDigit(text[at + 1]) && text[at + 1] != '[') || next == '_' || next == '$')
        text[at - 1] = '`';
    }
  }

  clang::Preprocessor& preprocessor_;
  bool in_statement_ = false;
  std::vector<MutableArrayRef<char>> strings_;
};

}  // namespace

void watch_preprocessor(clang::CompilerInstance& compiler, bool default_device, files_read& files) {
  keep_remarks(compiler.getDiagnostics(), {});
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<file_watcher>(compiler, default_device, files));
  compiler.getPreprocessor().setTokenWatcher(asm_watcher(compiler.getPreprocessor()));
}

}  // namespace lockstep::compiler
