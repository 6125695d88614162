// What the runtime can learn of a kernel from its address.
#pragma once

#include <optional>

#include <lockstep/cpu/stub.hpp>

namespace lockstep::detail::cpu {

/// Calls the function at `kernel`. Empty if that is null, or turns out to be no stub.
std::optional<kernel_facts> inquire(const void* kernel);

launch_limits limits_of(const kernel_facts& facts);

}  // namespace lockstep::detail::cpu
