// Loads a cubin, or PTX, for the GPU.
#pragma once

#include "module.hpp"

namespace lockstep::rtc::detail {

/// The compute capability of the calling thread's GPU. Throws `errc::unavailable` without one.
unsigned gpu_architecture();

std::unique_ptr<loaded_module> load_on_gpu(const artifact& code, const std::string& source_name);

}  // namespace lockstep::rtc::detail
