// Takes one kernel through all the steps of the vectoriser. docs/design.md describes them.
#pragma once

#include <variant>

#include "version.hpp"

namespace lockstep::compiler {

struct vector_kernel {
  Function* code;       ///< A `kernel_code`'s `run_blocks`, but for the context.
  std::string summary;  ///< Of its first version.
};

/// `entry` is prepared, and stays as it is. The code serves blocks of the shape `block`, or else of most shapes.
std::variant<vector_kernel, refusal> vectorize(Function& entry, instruction_set processor,
                                               std::optional<block_shape> block, const pipelines& run);

/// Whether the vectoriser made it.
bool is_vector_code(const Function& function);

/// Prints a line with the kernel's place, and what became of it.
void report(const Function& entry, const std::variant<vector_kernel, refusal>& outcome);

}  // namespace lockstep::compiler
