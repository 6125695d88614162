#pragma once

#include "module.hpp"

namespace lockstep::rtc::detail {

/// Its kernels are finished for `isa` as they are launched.
std::unique_ptr<loaded_module> load_on_cpu(const artifact& code, variant isa);

}  // namespace lockstep::rtc::detail
