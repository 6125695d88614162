// Says what became of each kernel, as clang's remarks: -Rpass=lockstep-split and -Rpass-missed=lockstep-split.
#pragma once

#include "kernel.hpp"

namespace lockstep::split {

void report(const Function& entry, const Function& thread, const std::variant<split_kernel, refusal>& outcome);

}  // namespace lockstep::split
