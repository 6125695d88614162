// Where C++ leaves a result undefined, or to the machine, these give the GPU's.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

/// Truncates a `float` or `double` to an integer of 32 or 64 bits. A NaN gives zero, but only the top bit where either
/// type has 64 bits.
Value* saturating_cast(IRBuilderBase& builder, Value* real, Type* integer, bool is_signed);

/// An amount of the width or more shifts all bits out. Both operands have one type.
Value* clamping_shift(IRBuilderBase& builder, Instruction::BinaryOps shift, Value* value, Value* amount);

/// A quotient or a remainder. A divisor of zero gives all ones, and the one signed overflow wraps.
Value* total_division(IRBuilderBase& builder, Instruction::BinaryOps division, Value* dividend, Value* divisor);

/// A `float` that is subnormal becomes a zero of its sign.
Value* flushed(IRBuilderBase& builder, Value* real);

/// The GPU flushes what would be tiny if exponents had no limit, even where it has rounded up to the least normal
/// number. `twice` is the same operation on doubled operands, which shows that. Both have 32 bits, or are halves.
Value* flushed_underflow(IRBuilderBase& builder, Value* result, Value* twice);

/// Makes its users take it flushed, if it is a `float`.
void flush_result(Instruction& instruction);

// Each of these rewrites all such instructions of a function.

void saturate_casts(Function& function);
void clamp_shifts(Function& function);
void make_division_total(Function& function);

}  // namespace lockstep::compiler
