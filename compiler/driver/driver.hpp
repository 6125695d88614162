// Runs the steps that a command line asks for.
#pragma once

#include "options.hpp"

namespace lockstep::compiler {

/// Thrown when a step has failed, and has said why itself.
struct child_failed {
  int status;
};

void build(const options& asked);

/// Adds Lockstep's headers to the job's flags, and runs it.
void compile_cuda(translation job);

}  // namespace lockstep::compiler
