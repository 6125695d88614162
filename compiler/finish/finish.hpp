// From a linked program to code for one processor.
#pragma once

#include "link/link.hpp"

namespace lockstep::compiler {

struct finish_options {
  instruction_set processor = instruction_set::baseline;
  bool tuned = false;  ///< For this machine.
  bool checked = false;
  bool only_fibers = false;
  bool distinct = false;  ///< The code may ask for buffers that do not overlap.
  /// The one shape of block to serve. Without it, the code serves any.
  std::optional<std::array<unsigned, 3>> block;
};

/// The module's one external symbol.
constexpr StringLiteral code_table = "lockstep_code";

/// Leaves of `program` a `kernel_code`. It lacks `run_thread` if `run_blocks` serves the one shape that was asked for.
void finish_kernel(Module& program, StringRef name, const finish_options& options, const pipelines& run);

/// Leaves of `program` only a kernel's `local_bytes`, which a program may ask for before any launch.
void measure_kernel(Module& program, StringRef name, const finish_options& options, const pipelines& run);

/// Leaves of `program` the table of its functions' addresses, by symbol.
void finish_functions(Module& program, const finish_options& options, const pipelines& run);

/// The module that defines `lockstep_finished`, for all the units of a CMake target.
std::unique_ptr<Module> finish_ahead(ArrayRef<unit_image> units, finish_options options, LLVMContext& context,
                                     const pipelines& run);

/// Prints whether each kernel would run in vectors on this machine, and if not, why.
void report_splitting(const Module& program, const pipelines& run);

}  // namespace lockstep::compiler
