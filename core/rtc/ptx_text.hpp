// What can be read from PTX that a compiler has accepted.
#pragma once

#include "artifact.hpp"

namespace lockstep::rtc::detail {

/// Its kernels. PTX gives the size of a parameter, but not its sort.
std::vector<kernel_symbol> entries_of(std::string_view ptx);

/// Why a driver for CUDA `driver_version`, as `cudaDriverGetVersion` gives it, cannot compile this PTX.
std::string too_new_for_driver(std::string_view ptx, int driver_version);

}  // namespace lockstep::rtc::detail
