// The calls of <lockstep/cpu/arithmetic/elementwise.hpp>. They stay calls until a kernel's arithmetic is settled.
#pragma once

#include "pipelines.hpp"

namespace lockstep::compiler {

/// Such as "widen_half". Empty for any other value.
StringRef elementwise_name(const Value* call);

/// Inlines the plain form of those that the processor has no instructions for.
void use_plain_forms(Module& module, instruction_set processor);

/// The instructions for one of the others. The operands are all scalars or all vectors.
Value* emit_elementwise(IRBuilderBase& builder, const CallInst& call, ArrayRef<Value*> operands,
                        instruction_set processor);

/// Replaces the calls that are left by their instructions.
void expand_elementwise(Function& function, instruction_set processor);

}  // namespace lockstep::compiler
