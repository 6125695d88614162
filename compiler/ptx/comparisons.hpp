#pragma once

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {

/// Compares two integers by the instruction's `.eq`, `.lt`, `.lo` or the like.
Value* compare_integers(emitter& e, Value* a, Value* b, bool is_signed);

}  // namespace lockstep::compiler::ptx
