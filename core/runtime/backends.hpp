// What the runtime needs from each backend. A build without CUDA supplies that backend's part in no_cuda.cpp.
#pragma once

#include <lockstep/runtime/backend.hpp>
#include <lockstep/runtime/device_api.hpp>

namespace lockstep::detail {

availability probe_cuda();

/// Why a card of that compute capability cannot run them all. Empty if it can.
std::string kernels_unfit_for(unsigned card);

availability probe_cpu(variant isa);

const device_api& cuda_api();
const device_api& cpu_api();

/// For code that was compiled at run time. Each `int` that is returned, but the version, is a `cudaError_t`.
struct library_api {
  int (*load)(void** library, const void* code);
  void (*unload)(void* library);
  int (*find_kernel)(const void** kernel, void* library, const char* name);
  int (*architecture)(int& capability);
  int (*driver_version)();
};

const library_api& cuda_library_api();

}  // namespace lockstep::detail
