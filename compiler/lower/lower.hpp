// Turns clang's module for a GPU into one for the CPU that means what it would on the GPU.
#pragma once

#include "lower/diagnostics.hpp"
#include "pipelines.hpp"

namespace lockstep::compiler {

/// nvcc's options of these names.
struct arithmetic_options {
  bool fmad = true;
  bool ftz = false;
  bool fast_math = false;
};

/// Unless `relocatable`, it keeps only what the kernels and the host can reach.
void lower(Module& module, const arithmetic_options& arithmetic, bool relocatable, const pipelines& run,
           diagnostics& report);

/// Leaves external only the kernels and the variables that the host may name, and drops what they do not reach.
void close_program(Module& module, const pipelines& run);

// The passes, in their order.

/// The CPU's triple and attributes, with every variable in the one address space.
void retarget(Module& module, const pipelines& run);

/// A function that ends without `return` returns, where clang would let it run into anything.
void mend_missing_returns(Function& function);

/// Flags the operations that may be fused, and those that flush subnormal numbers.
void apply_float_options(Function& function, const arithmetic_options& arithmetic);

/// For a function that is built to flush its subnormals, before it gets any code that is not.
void mark_as_flushing(Function& function);

/// For --fmad=false, which holds for PTX too.
void forbid_fusing(Function& function);

/// The C library's functions become instructions or the runtime's services. What we lack becomes a failure.
void lower_library_calls(Module& module, diagnostics& report);

/// Whether it is a declaration that something other than the program defines.
bool is_provided(const GlobalValue& value);

}  // namespace lockstep::compiler
