// Makes the host side's module carry the device side, and register it with the runtime.
#pragma once

#include "frontend/translate.hpp"
#include "link/link.hpp"

namespace lockstep::compiler {

/// `device` is lowered, and `image` is its `unit_image`.
void add_registration(Module& host, const Module& device, const std::string& image, const cuda_settings& cuda);

/// Has the object find LLVM's OpenMP when it starts, so that it needs no more libraries to link than nvcc's would.
void bind_openmp(Module& host);

}  // namespace lockstep::compiler
