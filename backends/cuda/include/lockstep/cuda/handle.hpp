// The GPU's side of <lockstep/kernel/handle.hpp>.
#pragma once

#include <cuda_runtime.h>

namespace lockstep::detail {

/// A kernel's address means something only to the runtime that registered it. A `cudaKernel_t` is the driver's.
template <auto Kernel>
cudaError_t find_handle(void*& handle) {
  cudaKernel_t found = nullptr;
  const cudaError_t status = cudaGetKernel(&found, reinterpret_cast<const void*>(Kernel));
  handle = found;
  return status;
}

}  // namespace lockstep::detail
