// The C library's mathematics in device code. No result depends on the processor, or on the width of a vector.
#pragma once

#include "pipelines.hpp"

namespace lockstep::compiler {

/// "sin" for a call of `sin`, `sinf` or `llvm.sin`. Empty for anything but the C library's mathematics.
StringRef mathematical_name(const Value& call);

bool is_mathematics(const Function& declared);

/// Each becomes an instruction, a call of SLEEF or of compiler/device, or stays a call that LLVM does not evaluate.
void lower_mathematics(Function& function);

struct vector_function {
  std::string name;
  unsigned lanes;
};

/// SLEEF's form of `scalar` for that processor's vectors, which gives the same bits.
std::optional<vector_function> vector_form_of(const Function& scalar, instruction_set processor);

}  // namespace lockstep::compiler
