#include "finish/debugging.hpp"

#include <llvm/IR/DIBuilder.h>

#include "marks.hpp"

namespace lockstep::compiler {
namespace {

void declare_indices(Function& function, DISubprogram& scope) {
  Module& module = *function.getParent();
  DIBuilder debug(module, true, scope.getUnit());
  DIFile* const file = scope.getFile();
  SmallVector<Metadata*> members;
  for (const char* const axis : {"x", "y", "z"}) {
    members.push_back(debug.createMemberType(nullptr, axis, file, 0, 32, 0, 32 * members.size(), DINode::FlagZero,
                                             debug.createBasicType("unsigned int", 32, dwarf::DW_ATE_unsigned)));
  }
  DIType* const triple =
      debug.createStructType(nullptr, "", file, 0, 96, 0, DINode::FlagZero, nullptr, debug.getOrCreateArray(members));

  BasicBlock& entry = function.getEntryBlock();
  for (const auto& [source, name] : zip(index_variables, std::array{"threadIdx", "blockIdx", "blockDim", "gridDim"})) {
    IRBuilder<> builder(&entry, entry.begin());
    Type* const type = ArrayType::get(builder.getInt32Ty(), 3);
    AllocaInst* const copy = builder.CreateAlloca(type);
    builder.SetInsertPoint(entry.getFirstNonPHIOrDbgOrAlloca());
    builder.SetCurrentDebugLocation({});
    builder.CreateMemCpy(copy, Align(4), module.getOrInsertGlobal(source, type), Align(4), 12);
    debug.insertDeclare(copy, debug.createAutoVariable(&scope, name, file, scope.getLine(), triple),
                        debug.createExpression(), DILocation::get(function.getContext(), scope.getLine(), 0, &scope),
                        &entry);
  }
}

}  // namespace

void keep_for_debugger(Function& function) {
  DISubprogram* const scope = function.getSubprogram();
  if (scope == nullptr || function.isDeclaration() || scope->getFilename().contains("/include/lockstep/") ||
      scope->getFilename().contains("/cccl/"))
    return;
  declare_indices(function, *scope);
  function.removeFnAttr(Attribute::AlwaysInline);
  function.addFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::OptimizeNone);
}

}  // namespace lockstep::compiler
