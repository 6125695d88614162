// The table of instructions: which modifiers, types and operands each takes, and what emits its IR.
#pragma once

#include "ptx/syntax.hpp"

namespace lockstep::compiler::ptx {

class emitter;

struct operand_count {
  unsigned least;
  unsigned most = least;
};

struct form {
  /// Such as `mad.lo|hi.cc?.INT`. Dots part the groups, `|` a group's choices, and `?` makes a group optional. A word
  /// in capitals stands for the choices that forms.cpp gives it. As for ptxas, only the order of the types matters.
  const char* pattern;
  operand_count operands;
  void (*emit)(emitter&);
};

using form_list = std::vector<form>;

// These only write registers, so a guard becomes a select.
form_list integer_forms();
form_list bit_forms();
form_list float_forms();
form_list half_forms();
form_list comparison_forms();
form_list conversion_forms();
form_list move_forms();
form_list video_forms();

// A guard branches around these.
form_list memory_forms();
form_list atomic_forms();
form_list asynchronous_forms();
form_list warp_forms();
form_list matrix_forms();
form_list control_forms();

/// Throws `malformed` if there is none.
const form& form_of(const instruction& code);
bool only_writes_registers(const form& meaning);

// Whether it is PTX that we do not run. This needs only the name.
bool lacks_instruction(const instruction& code);
bool lacks_directive(StringRef name);

}  // namespace lockstep::compiler::ptx
