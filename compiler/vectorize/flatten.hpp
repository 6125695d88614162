// Copies functions with all that they call inlined, and with `LOCKSTEP_IS_SPLIT` true.
#pragma once

#include "steps.hpp"

namespace lockstep::split {

class flattener {
 public:
  explicit flattener(pass_runner run) : run_(std::move(run)) {}

  /// Inlines all that can be, except atomic functions. Returns whether there was any.
  bool inline_calls(Function& function);

  /// A copy of an atomic function's copy, for an address that is known to be in shared memory, or for any.
  Function* settle_indivisible(Function& copy, bool shared);

 private:
  /// Null for a function that calls itself, is too large, or may be replaced by the linker.
  Function* copy_of(Function& original);

  pass_runner run_;
  DenseMap<Function*, Function*> copies_;
  std::map<std::pair<Function*, bool>, Function*> settled_;
};

/// Marks the functions that the plugin makes on the way, and removes at the end.
constexpr StringLiteral scaffold_attribute = "lockstep-scaffold";

Function* scaffold_copy(Function& original);

/// Larger functions would take too long to compile.
constexpr unsigned most_instructions = 12000;

}  // namespace lockstep::split
