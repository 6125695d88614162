// What the instructions on floating-point numbers share.
#pragma once

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {

/// The instruction's rounding, as the argument of a body. `.rzi` counts as `.rz`, and none as `.rn`.
Value* rounding_of(emitter& e);
bool rounds_to_nearest(const emitter& e);

/// One lane of `whole`, as a `float` or `double`. Obeys `.ftz`.
Value* real_lane(emitter& e, Value* whole, data_type type, unsigned lane = 0);
inline Value* read_real(emitter& e, unsigned place, data_type type) { return real_lane(e, e.read(place, type), type); }

/// Without regard to `.ftz`. A NaN keeps its sign and payload.
Value* widen_half(emitter& e, Value* bits, data_type type);
/// Rounds a `float` or `double` as the instruction says.
Value* narrow_to_half(emitter& e, Value* real, data_type type);

/// Obeys `.sat`, which turns a NaN to zero, and `.relu`, which keeps it.
Value* clamp_real(emitter& e, Value* real);
/// Obeys those, and `.ftz` for a `float`.
Value* finish_real(emitter& e, Value* real);

Value* is_nan(emitter& e, Value* real);
/// With a NaN as arithmetic gives it: a `float` loses its payload, and a `double` becomes quiet.
Value* with_gpu_nan(emitter& e, Value* real);

/// Obeys `.NaN` and `.xorsign.abs`.
Value* real_extreme(emitter& e, bool greatest, Value* a, Value* b);

}  // namespace lockstep::compiler::ptx
