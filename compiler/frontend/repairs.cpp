#include "frontend/repairs.hpp"

#include <clang/AST/DeclFriend.h>

namespace lockstep::compiler {
namespace {

namespace diag = clang::diag;
namespace tok = clang::tok;

/// The source as it is spelt from a place on, and the way to edit it.
class fault {
 public:
  fault(const clang::Diagnostic& diagnostic, clang::Sema& sema, source_edits& edits)
      : diagnostic(diagnostic), sema(sema), sources(sema.getSourceManager()), edits_(edits) {}

  [[nodiscard]] clang::Token token_at(clang::SourceLocation place) const {
    clang::Token found{};
    clang::Lexer::getRawToken(sources.getSpellingLoc(place), found, sources, sema.getLangOpts(), true);
    return found;
  }

  [[nodiscard]] clang::Token first() const { return token_at(diagnostic.getLocation()); }
  [[nodiscard]] clang::Token after(const clang::Token& token) const { return token_at(token.getEndLoc()); }
  [[nodiscard]] static StringRef word(const clang::Token& token) {
    return token.is(tok::raw_identifier) ? token.getRawIdentifier() : "";
  }

  /// The first token of that kind from `token` on, outside the brackets that open on the way; or the file's end.
  [[nodiscard]] clang::Token find(clang::Token token, tok::TokenKind kind) const {
    for (int depth = 0; !token.isOneOf(tok::eof, tok::unknown) && (depth != 0 || token.isNot(kind));
         token = after(token)) {
      depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)   ? 1
               : token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) ? -1
                                                                          : 0;
    }
    return token;
  }

  [[nodiscard]] bool insert(clang::SourceLocation at, const Twine& text) const {
    return edits_.add(sources, at, 0, text);
  }
  [[nodiscard]] bool replace(const clang::Token& token, const Twine& text) const {
    return edits_.add(sources, token.getLocation(), token.getLength(), text);
  }

  /// Replaces the tokens from `from` to `to`, and keeps the lines.
  [[nodiscard]] bool replace(const clang::Token& from, const clang::Token& to, const Twine& text) const {
    if (to.isOneOf(tok::eof, tok::unknown)) return false;
    for (clang::Token each = from; each.getLocation() != to.getLocation();)
      std::ignore = replace(each = after(each), "");
    return replace(from, text);
  }

  const clang::Diagnostic& diagnostic;
  clang::Sema& sema;
  const clang::SourceManager& sources;

 private:
  source_edits& edits_;
};

bool take_clangs_hint(const fault& at) {
  return !at.diagnostic.getFixItHints().empty() &&
         all_of(at.diagnostic.getFixItHints(), [&](const clang::FixItHint& hint) {
           return hint.RemoveRange.getBegin() == hint.RemoveRange.getEnd() &&
                  at.insert(hint.RemoveRange.getBegin(), hint.CodeToInsert);
         });
}

/// `f(x)`, where f is a member of a dependent base.
bool look_in_the_base(const fault& at) {
  const auto* const caller = dyn_cast<clang::CXXMethodDecl>(at.sema.getFunctionLevelDeclContext());
  if (caller == nullptr) return take_clangs_hint(at);
  return at.insert(at.first().getLocation(),
                   caller->isInstance() ? "this->" : caller->getParent()->getName().str() + "::");
}

/// `x.f<1>()`, where x is dependent.
bool say_template(const fault& at) {
  clang::Token name = at.first();
  if (at.diagnostic.getNumRanges() != 0 && at.diagnostic.getID() == diag::err_bound_member_function) {
    // The place is that of the object, or of the comparison that clang took it for.
    const clang::SourceLocation end = at.sources.getSpellingLoc(at.diagnostic.getRange(0).getEnd());
    for (clang::Token each = at.token_at(at.diagnostic.getRange(0).getBegin());
         each.getLocation() < end && each.isNot(tok::eof); each = at.after(each)) {
      if (each.isOneOf(tok::period, tok::arrow)) name = at.after(each);
    }
  }
  clang::Token next = at.after(name);
  if (fault::word(name) == "operator")
    next = at.after(next.isOneOf(tok::l_paren, tok::l_square) ? at.after(next) : next);
  return next.is(tok::less) && at.insert(name.getLocation(), "template ");
}

/// `k<int>`, where the kernel k is no template.
bool drop_template_arguments(const fault& at) {
  const clang::Token name = at.first();
  const clang::Token open = at.after(name);
  if (fault::word(name).empty() || open.isNot(tok::less)) return false;
  const clang::NamedDecl* const found =
      at.sema.LookupSingleName(at.sema.getCurScope(), at.sema.getPreprocessor().getIdentifierInfo(fault::word(name)),
                               {}, clang::Sema::LookupOrdinaryName);
  if (!isa_and_present<clang::FunctionDecl>(found) || !found->hasAttr<clang::CUDAGlobalAttr>()) return false;
  clang::Token close = open;
  for (int depth = 1; depth > 0 && close.isNot(tok::eof);) {
    close = at.after(close);
    depth += close.is(tok::less) ? 1 : close.is(tok::greater) ? -1 : close.is(tok::greatergreater) ? -2 : 0;
  }
  return at.replace(open, close, "");
}

/// `f(int n = n)`, where the second n is a member.
bool name_the_member(const fault& at) {
  const clang::DeclContext* scope = at.sema.CurContext;
  const clang::DeclarationName name = at.sema.getPreprocessor().getIdentifierInfo(fault::word(at.first()));
  const clang::CXXRecordDecl* owner = nullptr;
  // The nearest class that declares it; or else the innermost, whose base may.
  for (; scope != nullptr; scope = scope->getParent()) {
    const auto* const each = dyn_cast<clang::CXXRecordDecl>(scope);
    if (each == nullptr) continue;
    const bool declares = !each->lookup(name).empty();
    if (owner == nullptr || declares) owner = each;
    if (declares) break;
  }
  return at.insert(at.first().getLocation(), (owner != nullptr ? owner->getName() : "") + "::");
}

/// nvcc never runs the constructor of a `__shared__` variable. The declaration is left to give the type.
bool leave_unconstructed(const fault& at) {
  const clang::Token name = at.first();
  const clang::Token end = at.find(name, tok::semi);
  const StringRef own = fault::word(name);
  if (own.empty() || end.isNot(tok::semi) || at.find(name, tok::equal).getLocation() < end.getLocation()) return false;
  const std::string typed = ("lockstep_typed_" + own).str();
  const std::string bytes = ("lockstep_bytes_" + own).str();
  return at.replace(name, "(*" + typed + ")") &&
         at.insert(end.getEndLoc(), " alignas(__alignof__(" + typed + ")) alignas(__alignof__(*" + typed +
                                        ")) __shared__ char " + bytes + "[sizeof *" + typed + "]; auto& " + own +
                                        " = reinterpret_cast<decltype(*" + typed + ")>(" + bytes + ");");
}

/// `__shared__ alignas(16) char x[]`. C's keyword may stand anywhere among the specifiers.
bool use_cs_alignas(const fault& at) {
  return fault::word(at.first()) == "alignas" && at.replace(at.first(), "_Alignas");
}

/// `k << <1, 1 >> > ()`, as some editors space it.
bool join_chevrons(const fault& at) {
  const auto [file, offset] = at.sources.getDecomposedSpellingLoc(at.diagnostic.getLocation());
  const StringRef before = at.sources.getBufferData(file).take_front(offset).rtrim(" \t");
  if (at.first().isNot(tok::less) || !before.ends_with("<")) return false;
  const size_t start = before.find_last_not_of("< \t") + 1;
  const clang::Token open = at.token_at(at.sources.getComposedLoc(file, static_cast<unsigned>(start)));
  const auto closes = [](const clang::Token& token) {
    return token.isOneOf(tok::greater, tok::greatergreater, tok::greatergreatergreater);
  };
  for (clang::Token each = open; !each.isOneOf(tok::semi, tok::eof, tok::unknown); each = at.after(each)) {
    unsigned count = 0;
    clang::Token last = each;
    for (; closes(last); last = at.after(last)) count += last.getLength();
    if (count != 3 || last.isNot(tok::l_paren)) continue;
    clang::Token third = open;
    while (at.after(third).isOneOf(tok::less, tok::lessless)) third = at.after(third);
    return at.replace(open, third, "<<<") && at.replace(each, last, ">>>(");
  }
  return false;
}

/// `#define UNROLL #pragma unroll`. nvcc preprocesses first, and then finds a directive.
bool spell_the_pragma(const fault& at) {
  const clang::Token word = at.after(at.first());
  if (at.first().isNot(tok::hash) || fault::word(word) != "pragma") return false;
  const auto [file, offset] = at.sources.getDecomposedLoc(word.getEndLoc());
  const StringRef line = at.sources.getBufferData(file).drop_front(offset).take_until([](char c) { return c == '\n'; });
  clang::Token last = word;
  std::string text;
  for (clang::Token next = at.after(word);
       next.isNot(tok::eof) && next.getLocation() < word.getEndLoc().getLocWithOffset(static_cast<int>(line.size()));
       next = at.after(next)) {
    if (next.isNot(tok::comment)) text += ' ' + clang::Lexer::getSpelling(next, at.sources, at.sema.getLangOpts());
    last = next;
  }
  return at.replace(at.first(), last, "_Pragma(\"" + clang::Lexer::Stringify(text) + "\")");
}

/// `k<<<{2, 2}, 1>>>()`. Only its two shapes can be lists.
bool name_the_shape(const fault& at) {
  const auto [file, offset] = at.sources.getDecomposedSpellingLoc(at.diagnostic.getLocation());
  const StringRef before = at.sources.getBufferData(file).take_front(offset);
  const StringRef shape = before.rsplit("<<<").second;
  const bool in_launch = before.contains("<<<") && !shape.contains(">>>") && !shape.contains(';');
  return at.first().is(tok::l_brace) ? in_launch && at.insert(at.first().getLocation(), "dim3") : join_chevrons(at);
}

bool find_the_expression(const fault& at) { return spell_the_pragma(at) || name_the_shape(at); }

/// The name before the `<<<` at which a diagnostic points, with its qualifiers and template arguments.
clang::Token launched_name(const fault& at) {
  const auto [file, offset] = at.sources.getDecomposedSpellingLoc(at.diagnostic.getLocation());
  StringRef before = at.sources.getBufferData(file).take_front(offset).rtrim();
  for (int depth = 0; !before.empty(); before = before.drop_back()) {
    const char last = before.back();
    if (depth == 0 && !isAlnum(last) && !StringRef("_:>").contains(last)) break;
    depth += last == '>' ? 1 : last == '<' ? -1 : 0;
  }
  return at.token_at(at.sources.getComposedLoc(file, static_cast<unsigned>(before.size())));
}

/// Such a launch is valid, so it must build. It fails when it is reached.
bool refuse_launch_at_run_time(const fault& at) {
  const clang::FunctionDecl* const caller = at.sema.getCurFunctionDecl(true);
  const clang::Token name = at.first().is(tok::lesslessless) ? launched_name(at) : at.first();
  clang::Token open = name;
  while (!open.isOneOf(tok::lesslessless, tok::semi, tok::l_paren, tok::eof, tok::unknown)) open = at.after(open);
  if (caller == nullptr || open.isNot(tok::lesslessless) ||
      at.sema.CUDA().IdentifyTarget(caller) == clang::CUDAFunctionTarget::Host)
    return false;
  const clang::Token arguments = at.after(at.find(open, tok::greatergreatergreater));
  return at.replace(name, at.find(at.after(arguments), tok::r_paren), "::lockstep::detail::cpu::launch_from_kernel()");
}

bool find_the_name(const fault& at) {
  return at.first().is(tok::lesslessless) ? refuse_launch_at_run_time(at) : drop_template_arguments(at);
}

/// nvcc only warns of a `__host__ __device__` function that calls one of a single side. For an inline one, so do we.
bool defer_the_callers_check(const fault& at) {
  const clang::FunctionDecl* const caller = at.sema.getCurFunctionDecl(true);
  if (caller == nullptr || caller->isInlined() ||
      at.sema.CUDA().IdentifyTarget(caller) != clang::CUDAFunctionTarget::HostDevice)
    return refuse_launch_at_run_time(at);
  return at.insert(at.sources.getExpansionLoc(caller->getInnerLocStart()), "__attribute__((used)) inline ");
}

/// `extern __shared__ T x`, where T is not spelt as an array of unknown bound.
bool declare_dynamic_shared(const fault& at) {
  clang::SourceLocation place = at.diagnostic.getLocation();
  while (place.isMacroID() && fault::word(at.token_at(place)) != "__shared__")
    place = at.sources.getImmediateExpansionRange(place).getBegin();
  return fault::word(at.token_at(place)) == "__shared__" &&
         at.replace(at.token_at(place), R"(__device__ __attribute__((annotate("lockstep.shared"))))");
}

/// `struct {...} __shared__ x`. clang would give the qualifier to the type, and drop it.
bool qualify_the_variable(const fault& at) {
  clang::SourceLocation place = at.diagnostic.getLocation();
  const auto is_qualifier = [&] {
    return is_contained({"__device__", "__shared__", "__constant__", "__managed__"}, fault::word(at.token_at(place)));
  };
  while (place.isMacroID() && !is_qualifier()) place = at.sources.getImmediateExpansionRange(place).getBegin();
  const auto* const type = dyn_cast<clang::TagDecl>(at.sema.CurContext);
  return is_qualifier() && type != nullptr && (type->isEnum() || type->isCompleteDefinition()) &&
         at.insert(type->getInnerLocStart(), fault::word(at.token_at(place)) + " ") &&
         at.replace(at.token_at(place), "");
}

const clang::FunctionDecl* function_at(const clang::DeclContext& scope, clang::SourceLocation name) {
  for (const clang::Decl* each : scope.decls()) {
    if (const auto* const pattern = dyn_cast<clang::TemplateDecl>(each);
        pattern != nullptr && pattern->getTemplatedDecl() != nullptr)
      each = pattern->getTemplatedDecl();
    if (const auto* const befriended = dyn_cast<clang::FriendDecl>(each);
        befriended != nullptr && befriended->getFriendDecl() != nullptr)
      each = befriended->getFriendDecl();
    if (each->getAsFunction() != nullptr && each->getLocation() == name) return each->getAsFunction();
    const auto* const inner = isa<clang::FunctionDecl>(each) ? nullptr : dyn_cast<clang::DeclContext>(each);
    if (const clang::FunctionDecl* const found = inner != nullptr ? function_at(*inner, name) : nullptr) return found;
  }
  return nullptr;
}

/// A function may be the device's where `__CUDA_ARCH__` is defined, and else the host's. nvcc checks a call only on the
/// side that makes it. Each side has its own repairs, so the other still refuses what it should.
bool give_both_sides(const fault& at) {
  using target = clang::CUDAFunctionTarget;
  const clang::FunctionDecl* const caller = at.sema.getCurFunctionDecl(true);
  const target calling = caller != nullptr ? at.sema.CUDA().IdentifyTarget(caller) : target::Host;
  const bool on_device = at.sema.getLangOpts().CUDAIsDevice;
  if (calling == target::HostDevice || (calling == target::Host) != on_device) return false;
  const clang::FunctionDecl* const callee =
      function_at(*at.sema.getASTContext().getTranslationUnitDecl(), at.diagnostic.getLocation());
  if (callee == nullptr || at.sema.CUDA().IdentifyTarget(callee) != (on_device ? target::Device : target::Host))
    return false;
  return all_of(callee->redecls(), [&](const clang::FunctionDecl* each) {
    // A macro may hold a whole definition, or only the first of its specifiers.
    clang::SourceLocation start = each->getInnerLocStart();
    while (start.isMacroID() && at.sources.getFileID(start) != at.sources.getFileID(each->getEndLoc()))
      start = at.sources.getImmediateExpansionRange(start).getBegin();
    return at.insert(start, "__host__ __device__ ");
  });
}

const std::map<unsigned, bool (*)(const fault&)> repair_table{
    {diag::err_found_in_dependent_base, look_in_the_base},
    {diag::err_typename_missing, take_clangs_hint},
    {diag::err_missing_dependent_template_keyword, take_clangs_hint},
    {diag::err_template_kw_missing, say_template},
    {diag::err_bound_member_function, say_template},
    {diag::err_non_template_in_template_id, drop_template_arguments},
    {diag::err_undeclared_var_use, find_the_name},
    {diag::err_undeclared_var_use_suggest, drop_template_arguments},
    {diag::err_cuda_extern_shared, declare_dynamic_shared},
    {diag::note_ovl_candidate_bad_target, give_both_sides},
    {diag::note_previous_decl, give_both_sides},
    {diag::err_param_default_argument_references_param, name_the_member},
    {diag::warn_attribute_wrong_decl_type_str, qualify_the_variable},
    {diag::err_shared_var_init, leave_unconstructed},
    {diag::err_attributes_not_allowed, use_cs_alignas},
    {diag::err_attributes_misplaced, use_cs_alignas},
    {diag::err_attribute_not_type_attr, use_cs_alignas},
    {diag::err_expected_expression, find_the_expression},
    {diag::err_expected_unqualified_id, spell_the_pragma},
    {diag::err_ovl_no_viable_function_in_call, refuse_launch_at_run_time},
    {launch_in_kernel, refuse_launch_at_run_time},
    {diag::err_ref_bad_target, defer_the_callers_check},
};

}  // namespace

bool source_edits::add(const clang::SourceManager& sources, clang::SourceLocation at, size_t length,
                       const Twine& instead) {
  const auto [id, offset] = sources.getDecomposedSpellingLoc(at);
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(id);
  if (!entry) return false;
  file& edited = files_[entry->getName().str()];
  if (edited.text.empty()) edited.text = sources.getBufferData(id);
  auto& [replaced, text] = edited.edits[offset];
  replaced = std::max(replaced, length);
  // Each instantiation of a template asks again.
  if (text.find(instead.str()) == std::string::npos) text.insert(length == 0 ? 0 : text.size(), instead.str());
  return true;
}

bool source_edits::apply_to(repaired_files& files) const {
  for (const auto& [name, edited] : files_) {
    std::string& text = files[name] = edited.text;
    for (const auto& [offset, edit] : edited.edits) text.replace(offset, edit.first, edit.second);
  }
  return !files_.empty();
}

bool repair(const clang::Diagnostic& diagnostic, clang::Sema& sema, source_edits& edits) {
  const auto found = repair_table.find(diagnostic.getID());
  return found != repair_table.end() && diagnostic.getLocation().isValid() && found->second({diagnostic, sema, edits});
}

}  // namespace lockstep::compiler
