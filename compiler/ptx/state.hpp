// Registers that live from one asm statement to another, and the carry flag. Which declaration a name means is known
// only after inlining, so until then opaque calls mark each brace, declaration, read and write.
#pragma once

#include <llvm/ADT/StringSet.h>

#include "ptx/syntax.hpp"

namespace lockstep::compiler::ptx {

/// What the statements of one module leave to each other.
class module_state {
 public:
  /// Comes for every statement before any question.
  void add(const statement& parsed);

  /// The widest declaration of `name`, if one statement declares it and another uses it. Otherwise 0.
  [[nodiscard]] unsigned shared_bits(StringRef name) const;
  [[nodiscard]] bool has_label(StringRef name) const { return labels_.contains(name); }

 private:
  StringMap<unsigned> outliving_bits_{{carry_name, 1}};
  StringSet<> used_outside_, labels_;
};

void mark_scope(IRBuilderBase& builder, bool opens);
void mark_declaration(IRBuilderBase& builder, StringRef name);
Value* mark_read(IRBuilderBase& builder, StringRef name, Type* type);
void mark_write(IRBuilderBase& builder, StringRef name, Value* value);

/// A slot in the frame of `function`, which starts as zero.
AllocaInst* zeroed_slot(Function& function, Type* type);

}  // namespace lockstep::compiler::ptx
