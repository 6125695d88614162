// Says what became of each kernel, if clang was given -Rpass=lockstep-split.
#pragma once

#include "kernel.hpp"

namespace lockstep::split {

void report(const Function& entry, const Function& thread, const std::variant<split_kernel, refusal>& outcome);

}  // namespace lockstep::split
