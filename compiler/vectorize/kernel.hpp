// Takes one kernel through all the steps of the vectoriser. docs/design.md describes them.
#pragma once

#include <variant>

#include "version.hpp"

namespace lockstep::compiler {

struct vector_kernel {
  Function* code;                 ///< A `kernel_code`'s `run_blocks`, but for the context.
  std::string summary;            ///< Of its first version.
  std::optional<refusal> hazard;  ///< The first, if its lanes take turns.
  uint64_t distinct_buffers;      ///< As in a `kernel_code`.
};

/// `entry` is prepared, and stays as it is.
std::variant<vector_kernel, refusal> vectorize(Function& entry, const vector_options& options, const pipelines& run);

/// Whether the vectoriser made it.
bool is_vector_code(const Function& function);

/// What became of a kernel, and why, for its profile.
std::string path_of(const std::variant<vector_kernel, refusal>& outcome);

/// Prints a line with the kernel's place, and what became of it.
void report(const Function& entry, const std::variant<vector_kernel, refusal>& outcome);

}  // namespace lockstep::compiler
