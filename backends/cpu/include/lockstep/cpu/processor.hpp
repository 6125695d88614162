// The machine that runs the kernels.
#pragma once

#include <string>

namespace lockstep::detail::cpu {

/// The name that the processor gives itself.
std::string processor_name();

/// How many blocks a launch of the calling thread runs at once, unless they wait for each other.
unsigned usable_cores();

}  // namespace lockstep::detail::cpu
