#pragma once

#include <string>

namespace lockstep::detail::cpu {

/// The name that the processor gives itself.
std::string processor_name();

}  // namespace lockstep::detail::cpu
