// Takes one kernel through all the steps.
#pragma once

#include <variant>

#include "flatten.hpp"

namespace lockstep::split {

struct split_kernel {
  std::vector<Function*> versions;  ///< Block functions, to be tried in this order.
  std::string summary;              ///< Of the first.
};

/// `thread` comes from make_thread_function.
std::variant<split_kernel, refusal> split(Function& thread, flattener& flatten, const pass_runner& run);

}  // namespace lockstep::split
