// The shapes of a thread function's values within a gang: a run of threads along x that share y and z.
#pragma once

#include "shapes.hpp"
#include "steps.hpp"

namespace lockstep::compiler {

/// A gang has `lanes` threads, a power of two, and its first has an x that is a multiple of that.
shapes shapes_in_gang(const control_flow& flow, unsigned lanes);

/// Whether every lane of the linear `value` widens to the widened first lane plus its distance from it.
bool never_wraps(const Value* value, bool is_signed, const shapes& known, unsigned lanes);

/// The instruction behind `value`, if it is arithmetic that widens operand by operand, since it promises not to wrap.
const BinaryOperator* widens_by_operands(const Value* value, bool is_signed);

/// Whether the extension may be done as a signed one.
inline bool extends_sign(const Instruction& extension) { return isa<SExtInst>(extension) || extension.hasNonNeg(); }

/// The guarded arm of a select that all lanes make alike, as after a division. Its guard can also ask that it be taken.
const Use* guarded_choice(const Instruction& instruction, const shapes& known);

/// As in `threadIdx.x & (size - 1)`. Its guard asks that the mask keep all bits of the lane's number.
bool masks_a_lane_count(const Instruction& instruction, const shapes& known, unsigned lanes);

/// x, if `value` is x's lower half with its sign extended.
Value* sign_extended_half(const Value* value);

}  // namespace lockstep::compiler
