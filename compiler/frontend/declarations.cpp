#include "frontend/declarations.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTMutationListener.h>

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// The text after `start` of an annotation from Lockstep's headers.
std::optional<StringRef> annotation(const clang::Decl& declared, StringRef start) {
  for (const auto* each : declared.specific_attrs<clang::AnnotateAttr>()) {
    if (StringRef text = each->getAnnotation(); text.consume_front(start)) return text;
  }
  return std::nullopt;
}

template <class Attribute>
bool says(const clang::Decl& declared) {
  return any_of(declared.specific_attrs<Attribute>(), [](const Attribute* each) { return !each->isImplicit(); });
}

std::string place_in(const clang::ASTContext& tree, clang::SourceLocation location) {
  const clang::PresumedLoc place = tree.getSourceManager().getPresumedLoc(location);
  return place.isValid() ? place.getFilename() + (":" + std::to_string(place.getLine())) : "";
}

/// `x = 1` may fit both `operator=(const Other&)` and the move assignment, each through a conversion of its own. nvcc
/// then takes the rvalue reference. clang would take whichever is only the device's, but looks at `enable_if` before
/// that.
void win_ties_if_moving(const clang::Decl* member) {
  auto* const method = const_cast<clang::CXXMethodDecl*>(dyn_cast<clang::CXXMethodDecl>(member));
  const auto* const constructor = dyn_cast<clang::CXXConstructorDecl>(member);
  if (method == nullptr ||
      !(constructor != nullptr ? constructor->isMoveConstructor() : method->isMoveAssignmentOperator()))
    return;
  clang::ASTContext& tree = method->getASTContext();
  if (!tree.getLangOpts().CUDAIsDevice || tree.getSourceManager().isInSystemHeader(method->getLocation()) ||
      method->hasAttr<clang::EnableIfAttr>())
    return;
  method->addAttr(
      clang::EnableIfAttr::CreateImplicit(tree, new (tree) clang::CXXBoolLiteralExpr(true, tree.BoolTy, {}), ""));
}

class declaration_watcher : public clang::ASTConsumer, clang::ASTMutationListener {
 public:
  explicit declaration_watcher(bool default_device) : default_device_(default_device) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (default_device_) for_each(group, give_to_device);
    for (clang::Decl* each : concat<clang::Decl*>(skipped_, group)) give_kernel_a_stub(each->getAsFunction());
    skipped_.clear();
    return true;
  }

  /// Asked on the host's side. As with nvcc, the device's code need not be valid there, and instantiates nothing.
  bool shouldSkipFunctionBody(clang::Decl* declared) override {
    clang::FunctionDecl* const function = declared->getAsFunction();
    // With `default_device_` it is asked only for this: clang gives a kernel both sides too, and would refuse an
    // instantiation that says
    // `__global__` again.
    if (default_device_ && function != nullptr && function->hasAttr<clang::CUDAGlobalAttr>())
      function->dropAttrs<clang::CUDAHostAttr, clang::CUDADeviceAttr>();
    if (default_device_ || function == nullptr || function->hasAttr<clang::CUDAHostAttr>()) return false;
    if (function->hasAttr<clang::CUDAGlobalAttr>()) skipped_.push_back(declared);
    return function->hasAttr<clang::CUDAGlobalAttr>() || says<clang::CUDADeviceAttr>(*function);
  }

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  void AddedCXXImplicitMember(const clang::CXXRecordDecl* /*owner*/, const clang::Decl* member) override {
    win_ties_if_moving(member);
  }

  void HandleTagDeclDefinition(clang::TagDecl* defined) override {
    for (const clang::Decl* member : defined->decls()) {
      // A definition outside the class would no longer match.
      if (const auto* const method = dyn_cast<clang::CXXMethodDecl>(member);
          method != nullptr && !method->isUserProvided())
        win_ties_if_moving(member);
    }
    answer_lambda_sides(defined);
  }

 private:
  static void answer_lambda_sides(clang::TagDecl* defined) {
    const auto* const asked = dyn_cast<clang::ClassTemplateSpecializationDecl>(defined);
    if (asked == nullptr || asked->getName() != "lambda_sides" ||
        asked->getQualifiedNameAsString() != "lockstep::detail::cpu::lambda_sides")
      return;
    const clang::CXXRecordDecl* const closure =
        asked->getTemplateArgs()[0].getAsType().getNonReferenceType()->getAsCXXRecordDecl();
    if (closure == nullptr || !closure->isLambda() || !says<clang::CUDADeviceAttr>(*closure->getLambdaCallOperator()))
      return;
    for (const auto* const list : make_filter_range(asked->decls(), IsaPred<clang::EnumDecl>)) {
      (*cast<clang::EnumDecl>(list)->enumerator_begin())
          ->setInitVal(asked->getASTContext(),
                       APSInt(APInt(32, says<clang::CUDAHostAttr>(*closure->getLambdaCallOperator()) ? 3 : 1), false));
    }
  }

  /// clang writes the host's stub only for a kernel that has a body.
  static void give_kernel_a_stub(clang::FunctionDecl* function) {
    if (function == nullptr || !function->hasSkippedBody() || !function->hasAttr<clang::CUDAGlobalAttr>()) return;
    function->setHasSkippedBody(false);
    function->setBody(new (function->getASTContext()) clang::CompoundStmt(function->getLocation()));
  }

  static void give_to_device(clang::Decl* declared) {
    clang::ASTContext& tree = declared->getASTContext();
    if (tree.getSourceManager().isInSystemHeader(declared->getLocation())) return;
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declared))
      for_each(cast<clang::DeclContext>(declared)->decls(), give_to_device);
    if (isa<clang::VarDecl>(declared) && !declared->hasAttr<clang::CUDADeviceAttr>() &&
        !declared->hasAttr<clang::CUDAConstantAttr>() && !declared->hasAttr<clang::CUDASharedAttr>()) {
      declared->addAttr(clang::CUDADeviceAttr::CreateImplicit(tree));
    }
  }

  bool default_device_;
  std::vector<clang::Decl*> skipped_;
};

void mark_function(Function& function, const clang::FunctionDecl& declared) {
  if (!declared.hasAttr<clang::CUDAGlobalAttr>()) {
    if (!declared.hasAttr<clang::CUDADeviceAttr>() && function.isDeclaration() && !declared.isImplicit())
      set_mark(function, mark::host_only);
    if (annotation(declared, "lockstep.api")) {
      set_mark(function, mark::runtime_api);
      set_mark(function, mark::title, declared.getName());
    }
    return;
  }
  int64_t threads = 0;
  if (const auto* const bounds = declared.getAttr<clang::CUDALaunchBoundsAttr>())
    threads = bounds->getMaxThreads()->EvaluateKnownConstInt(declared.getASTContext()).getExtValue();
  set_mark(function, mark::kernel, Twine(threads > 0 && threads < 1024 ? threads : 1024));
  if (annotation(declared, "lockstep.clusters")) set_mark(function, mark::clusters);
}

void mark_variable(GlobalVariable& variable, const clang::VarDecl& declared) {
  const clang::ASTContext& tree = declared.getASTContext();
  const bool is_const = declared.getType().isConstant(tree) && variable.isConstant();
  variable.setConstant(is_const);
  if (is_const) variable.setExternallyInitialized(false);
  if (!says<clang::CUDADeviceAttr>(declared) && !says<clang::CUDAConstantAttr>(declared) &&
      !says<clang::CUDASharedAttr>(declared))
    return;
  set_mark(variable, mark::place, place_in(tree, declared.getLocation()));
  StringRef title = declared.getName();
  title.consume_front("lockstep_bytes_");  // From a repair.
  set_mark(variable, mark::title, title);
  if (annotation(declared, "lockstep.shared")) set_mark(variable, mark::shared);
  if (annotation(declared, "lockstep.managed")) set_mark(variable, mark::managed);
}

/// The variable that `expression` is, or is an element or a member of.
const clang::VarDecl* whole_variable(const clang::Expr* expression) {
  expression = expression->IgnoreParenImpCasts();
  if (const auto* const member = dyn_cast<clang::MemberExpr>(expression))
    return member->isArrow() ? nullptr : whole_variable(member->getBase());
  if (const auto* const element = dyn_cast<clang::ArraySubscriptExpr>(expression)) {
    return element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() ? whole_variable(element->getBase())
                                                                               : nullptr;
  }
  const auto* const name = dyn_cast<clang::DeclRefExpr>(expression);
  const auto* const variable = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable != nullptr && !variable->getType()->isReferenceType() ? variable : nullptr;
}

struct body_checker {
  const clang::ASTContext& tree;
  bool only_on_device;
  diagnostics& report;

  void check_device_code(const clang::Stmt& statement) const {
    const auto* const assignment = dyn_cast<clang::BinaryOperator>(&statement);
    const clang::VarDecl* const assigned =
        assignment != nullptr && assignment->isAssignmentOp() ? whole_variable(assignment->getLHS()) : nullptr;
    if (assigned != nullptr && says<clang::CUDAConstantAttr>(*assigned)) {
      report.error(place_in(tree, statement.getBeginLoc()),
                   "device code cannot write the __constant__ variable '" + assigned->getName() + "'");
    }
    const auto* const element = dyn_cast<clang::ArraySubscriptExpr>(&statement);
    const clang::VarDecl* const array = element != nullptr ? whole_variable(element) : nullptr;
    if (array != nullptr && array->isFileVarDecl() && !says<clang::CUDADeviceAttr>(*array) &&
        !says<clang::CUDAConstantAttr>(*array) && !says<clang::CUDASharedAttr>(*array) &&
        !element->getIdx()->isEvaluatable(tree)) {
      report.error(place_in(tree, statement.getBeginLoc()),
                   "device code cannot index the host's array '" + array->getName() + "' at run time");
    }
  }

  void check(const clang::Stmt* statement) const {
    if (statement == nullptr || isa<clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr>(statement)) return;
    if (const auto* const choice = dyn_cast<clang::IfStmt>(statement); choice != nullptr && choice->isConstexpr())
      return check(choice->getNondiscardedCase(tree).value_or(nullptr));
    if (const auto* const call = dyn_cast<clang::CallExpr>(statement);
        call != nullptr && call->getDirectCallee() != nullptr) {
      if (const auto words = annotation(*call->getDirectCallee(), "lockstep.lacks "))
        report.warning(place_in(tree, call->getBeginLoc()), *words);
    }
    if (only_on_device) check_device_code(*statement);
    for (const clang::Stmt* part : statement->children()) check(part);
  }
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> make_declaration_watcher(bool default_device) {
  return std::make_unique<declaration_watcher>(default_device);
}

void mark_declarations(Module& module, clang::CodeGenerator& generator) {
  // With -rdc, clang renames a static variable once host code has named it. Kernels before that have the old name.
  for (GlobalVariable& renamed : module.globals()) {
    const StringRef name = renamed.getName();
    GlobalVariable* const old =
        name.contains("__static__") ? module.getNamedGlobal(name.rsplit("__static__").first) : nullptr;
    if (old == nullptr) continue;
    old->replaceAllUsesWith(&renamed);
    old->eraseFromParent();
  }
  for (GlobalObject& object : module.global_objects()) {
    const clang::Decl* const declared = generator.GetDeclForMangledName(object.getName());
    if (const auto* const function = dyn_cast_or_null<clang::FunctionDecl>(declared))
      mark_function(cast<Function>(object), *function);
    if (const auto* const variable = dyn_cast_or_null<clang::VarDecl>(declared))
      mark_variable(cast<GlobalVariable>(object), *variable);
  }
}

void check_bodies(const Module& module, clang::CodeGenerator& generator, diagnostics& report) {
  for (const Function& function : module) {
    const auto* const declared =
        function.isDeclaration()
            ? nullptr
            : dyn_cast_or_null<clang::FunctionDecl>(generator.GetDeclForMangledName(function.getName()));
    if (declared == nullptr) continue;
    const clang::ASTContext& tree = declared->getASTContext();
    const bool only_on_device = !declared->hasAttr<clang::CUDAHostAttr>() && !declared->isConstexpr() &&
                                tree.getLangOpts().CUDAIsDevice &&
                                !tree.getSourceManager().isInSystemHeader(declared->getLocation());
    body_checker{tree, only_on_device, report}.check(declared->getBody());
  }
}

}  // namespace lockstep::compiler
