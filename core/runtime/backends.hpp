// What the runtime needs from each backend. A build without CUDA supplies that backend's part in no_cuda.cpp.
#pragma once

#include <lockstep/runtime/backend.hpp>
#include <lockstep/runtime/device_api.hpp>

namespace lockstep::detail {

availability probe_cuda();
availability probe_cpu(variant isa);

const device_api& cuda_api();
const device_api& cpu_api();

}  // namespace lockstep::detail
